import Checker
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Runtime

extension Verb {
    static let load: Verb = .init(
        name: "load", summary: "Read rows from files",
        notes: "Cells of CSV and TSV load as strings, so leading zeros stay. The separator is found from the file, and "
            + "empty rows, comments, a title above the header and a row of totals are passed over. A .gz file is unpacked. "
            + "Several files give their rows one after the other, and - reads JSON, JSON Lines or CSV from standard input.",
        parameters: [
            .operand("file", .file, FileFormats.summary(ableTo: .reading), [.required, .repeatable]), .table,
            Parameter("header", .flag(), "Whether a sheet's first row names its columns; without it, the file tells"),
        ],
        traits: .makesResults, examples: ["github repos mira-example | save repos.csv", "load repos.csv"],
        plan: { operands, _ in
            try operands.checkTable()
            for file in operands.all("file") where file.text != "-" {
                _ = try FileFormats.format(of: file, ableTo: .reading)
            }
            return .reachOut { stage, effects in
                let files = stage.operands.all("file")
                // Asked now, so that a dry run can skip the whole stage.
                for file in files { _ = try effects.fileToRead(named: file.text) }
                let openers = files.map { file in { try rows(of: file, in: stage, through: effects) } }
                return .rows(try files.count == 1 ? openers[0]() : RowStream(oneAfterAnother: openers))
            }
        })

    private static func rows(of file: Operand, in stage: Invocation, through effects: Effects) throws -> RowStream {
        let options = stage.tableOptions(with: effects)
        do {
            guard file.text != "-" else {
                let name = "standard input"
                let text = try Failure.naming(name) {
                    try Content(effects.standardInput()).text(options: options).whole(limit: options.limit)
                }
                var plain = options
                plain.encoding = "utf-8"
                return try RowStream(
                    reading: Content(text), named: name, as: TextFormats.forText(text), options: plain,
                    note: stage.notices.note)
            }
            let format = try FileFormats.format(of: file, ableTo: .reading)
            let reader = try effects.reader(ofFileNamed: file.text)
            return try RowStream(
                reading: Content(reader), named: reader.file.path, as: format, options: options,
                note: stage.notices.note
            )
            .placingMistakes(at: file.span)
        } catch let error where !(error is Stop) {
            throw Failure(wrapping: error, at: file.span)
        }
    }
}

extension RowStream {
    /// The rows of several streams, each of which is opened when the one before has ended.
    fileprivate convenience init(oneAfterAnother openers: [() throws -> RowStream]) {
        var waiting = openers[...]
        var current: RowStream?
        var headings = KeyUnion()
        self.init {
            var next = try await current?.next()
            while next == nil, let open = waiting.popFirst() {
                current = try open()
                next = try await current?.next()
            }
            guard var batch = next?.respellingHeadings(as: headings.paths.map(\.description)) else { return nil }
            // No one file's header gives the columns of all.
            headings.add(keys: batch.schema.shown.map(\.description))
            batch.schema.show(headings.paths, as: .everyKey)
            batch.provenance = Provenance(origin: openers.count.counted("file"))
            return batch
        }
    }
}
