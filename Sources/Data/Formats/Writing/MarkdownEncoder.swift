import JSON
import ModuleKit
import Platform
import Rows
import Text

/// A table in GitHub's Markdown, whose cells stay text.
struct MarkdownEncoder: RowEncoder {
    let cells: CellReader
    let hasHeader: Bool

    func begin(in sink: Sink) throws {
        guard hasHeader, !cells.columns.isEmpty else { return }
        try writeLine(cells.columns.map { Self.escaped($0.description) }, to: sink)
        try writeLine(cells.columns.map { _ in "---" }, to: sink)
    }

    func write(_ row: Row, to sink: Sink) throws {
        try writeLine(cells.cells(of: row.json).map { Self.escaped($0.display) }, to: sink)
    }

    private func writeLine(_ texts: [String], to sink: Sink) throws {
        try sink.line("| " + texts.joined(separator: " | ") + " |")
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
