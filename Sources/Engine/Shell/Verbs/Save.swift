import Formats
import ModuleKit
import Platform
import Text

extension Verb {
    static let save: Verb = .init(
        name: "save", summary: "Write the results to a file",
        notes: "The extension chooses the format. An old file is replaced only once the new one is whole.",
        parameters: [.operand("file", .file, "A .json, .jsonl, .csv, .tsv, .md or .geojson file")],
        examples: [
            "gurunavi search 寿司 near=35.6467,139.7101 | save shops.geojson", "fields name budget | save shops.csv",
        ],
        check: { operands, _ in _ = try operands["file"].map { try FileFormat(of: $0, among: FileFormat.allCases) } },
        action: .run { operands, context in
            let operand = operands.required("file")
            let format = try FileFormat(of: operand, among: FileFormat.allCases)
            let file = context.file(operand)
            if context.settings.isDryRun { context.session.unwrittenFiles.insert(file.path) }
            try context.refuseInDryRun()
            let results = try context.resultsSoFar()
            let count = format == .geojson ? results.rows.count { $0.place != nil } : results.rows.count
            guard count > 0 || results.rows.isEmpty else {
                throw Failure.mistake("no row has a place to put on a map", at: operand.span)
            }
            try file.replace { sink in
                guard let output = format.output else {
                    return try context.printer.sheet(of: results).writeGeoJSON(to: sink)
                }
                try context.printer.write(results, as: output, to: sink)
            }
            if count < results.rows.count {
                context.reporter.warn("left out \((results.rows.count - count).counted("row")) with no place")
            }
            context.reporter.note("Saved \(count.counted("row")) to \(file.path).")
        })
}
