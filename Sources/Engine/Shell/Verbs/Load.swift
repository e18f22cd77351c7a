import Formats
import Essentials
import JSON
import ModuleKit
import Platform

extension Verb {
    static let load: Verb = .init(
        name: "load", summary: "Read rows from a file",
        notes: "Cells of CSV and TSV load as strings, so leading zeros stay. The separator is found from the file, "
            + "and empty rows and a title above the header are passed over.",
        parameters: [.operand("file", .file, "A .json, .jsonl, .csv or .tsv file")], traits: .makesResults,
        examples: ["github repos mira-example | save repos.csv", "load repos.csv"],
        check: { operands, _ in _ = try operands["file"].map { try FileFormat(of: $0, among: FileFormat.loadable) } },
        action: .run { operands, context in
            let operand = operands.required("file")
            let format = try FileFormat(of: operand, among: FileFormat.loadable)
            let file = context.file(operand)
            if context.settings.isDryRun, context.session.unwrittenFiles.contains(file.path) { throw Stop.unsent }
            let loaded: LoadedRows
            do {
                let text = try file.text(limit: context.settings.maximumBody)
                loaded =
                    switch format {
                    case .csv, .tsv: try LoadedRows(separated: text, usualSeparator: format == .csv ? "," : "\t")
                    case .jsonl: try LoadedRows(jsonLines: text)
                    default: try LoadedRows(json: text)
                    }
            } catch let error as LoadedRows.Mistake {
                throw Failure.mistake("\(file.path):\(error.line): \(error.message)", at: operand.span)
            } catch let error as JSONError {
                throw Failure(
                    error.reason == .tooDeep ? .noAnswer : .mistake, "in \(file.path), \(error)", at: operand.span)
            } catch {
                throw Failure(error, at: operand.span)
            }
            var results = Results(records: loaded.rows, columns: (loaded.header ?? []).map(JSONPath.init(key:)))
            results.isRecord = loaded.isRecord
            results.ignoresCase = loaded.header != nil
            results.source = Results.Source(bytes: file.size ?? 0)
            for note in loaded.notes { context.reporter.note(note) }
            try context.produce(results)
        })
}
