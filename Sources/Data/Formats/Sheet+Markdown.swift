import JSON
import ModuleKit
import Platform
import Text

extension Sheet {
    /// A table in GitHub's Markdown, whose cells stay text.
    package func writeMarkdown(to sink: Sink) throws {
        func write(_ cells: [String]) throws { try sink.line("| " + cells.joined(separator: " | ") + " |") }
        if hasHeader, !columns.isEmpty {
            try write(columns.map { Self.escaped($0.description) })
            try write(columns.map { _ in "---" })
        }
        for row in rows { try write(columns.map { Self.escaped(row.json[path: $0].display) }) }
    }

    private static func escaped(_ text: String) -> String {
        let bytes = Array(text.terminalSafe.utf8)
        var result: [UInt8] = []
        for (position, byte) in bytes.enumerated() {
            let isInsideWord =
                position > 0 && position + 1 < bytes.count && bytes[position - 1].isLetterOrDigit
                && bytes[position + 1].isLetterOrDigit
            switch Unicode.Scalar(byte) {
            case "\n": result += "<br>".utf8
            // Inside a word an underscore means nothing, and escaping it would spoil an address.
            case "_" where isInsideWord: result.append(byte)
            case "\\", "|", "*", "_", "`", "[", "]", "<", "~": result += [UInt8(ascii: "\\"), byte]
            default: result.append(byte)
            }
        }
        return String(decoding: result, as: UTF8.self)
    }
}
