import ModuleKit
import Platform

/// What a file's extension says that it holds.
enum FileFormat: String, CaseIterable {
    case json, jsonl, csv, tsv, md, geojson

    static let loadable: [FileFormat] = [.json, .jsonl, .csv, .tsv]

    init(of operand: Operand, among formats: [FileFormat]) throws {
        let typed = File(operand.text).lowercasedExtension
        guard let format = FileFormat(rawValue: ["ndjson": "jsonl", "markdown": "md"][typed] ?? typed),
            formats.contains(format)
        else {
            let list = formats.map { "." + $0.rawValue }.joined(separator: ", ")
            throw Failure.mistake(
                "the file's name must end in one of \(list)", at: operand.span,
                suggestion: formats.map(\.rawValue).nearest(to: typed).map { operand.text.dropLast(typed.count) + $0 })
        }
        self = format
    }

    /// The value of `--output` that writes the same, if there is one.
    var output: OutputFormat? { self == .md ? .markdown : OutputFormat(rawValue: rawValue) }
}

extension Host {
    /// No shell stands between the prompt and a file's name, so `~/` is expanded here.
    func file(named name: String) -> File {
        File(variable("HOME").flatMap { name.hasPrefix("~/") ? $0 + name.dropFirst() : nil } ?? name)
    }
}
