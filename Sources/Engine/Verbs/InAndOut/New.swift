import Checker
import Failures
import Formats
import Platform
import Rows
import Runtime

extension Verb {
    static let new: Verb = .init(
        name: "new", summary: "Pass on only the rows that a file has not seen",
        notes: "It adds them all to the file once the whole line has succeeded, so a `take` belongs before it. "
            + "If there are none, the rest of the line does not run.",
        parameters: [
            .operand("path", .path, "The key that tells one row from another"),
            .operand("file", .file, "A .jsonl, .json, .csv, .tsv or .db file, which may not be there yet"), .table,
        ], traits: .makesResults,
        examples: ["github issues mira-example/tidepool | new number seen.jsonl | each echo \"#$.number $.title\""],
        check: { operands, _ in
            try operands.checkTable()
            guard let file = operands["file"], !File(file.text).isDatabase,
                !RowStore.endings.contains(FileFormat(of: File(file.text))?.rawValue ?? "")
            else { return }
            throw Failure.unknownFileType(file, among: RowStore.endings)
        },
        action: .reachOut { stage, gate in
            let (key, name) = (stage.operands.required("path"), stage.operands.required("file"))
            let store = try RowStore(gate.fileToRead(named: name.text), at: name.span, for: stage)
            let results = try await stage.input.all()
            let path = try results.path(key.text, at: key.span)
            let stored = try store.read()
            let merge = store.merge(on: [path], at: key.span, under: stored.header)
            let seen = Set(try merge.keys(ofStored: stored.rows, in: File(name.text)))
            let keys = try merge.keys(
                ofNew: store.rowsAsStored(store.withKeyColumn(results, path), under: stored.header))
            let fresh = results.reshaped(zip(results.rows, keys).filter { !seen.contains($1) }.map(\.0), by: "new")
            guard !fresh.rows.isEmpty else {
                stage.notices.note("Nothing is new.")
                return .endOfLine(fresh)
            }
            if !gate.permissions.isDryRun {
                // Tried now, so that a file that cannot be written fails before the later stages have their effect.
                let file = try gate.fileToWrite(named: name.text)
                _ = try AtomicFileWriter(for: file)
                gate.afterSuccess {
                    try await store.write(
                        store.withKeyColumn(fresh, path), keeping: true, mergingOn: [path], at: key.span)
                }
            }
            return .rows(fresh)
        })
}
