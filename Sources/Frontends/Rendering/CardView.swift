import Essentials
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Text

/// One row, laid out for reading: its module's card, or else all its fields.
package struct CardView {
    private let card: Card
    private let link: URL?
    private let style: Style

    package init(_ row: Row, style: Style) {
        self.style = style
        if let own = row.card, own.title != nil || !own.paragraphs.isEmpty {
            card = own
            link = row.link
        } else {
            var plain = Card(title: nil)
            plain.facts = Self.facts(in: row.json, under: "", depth: 0, limit: style.textWidth.map { $0 * 4 })
            card = plain
            link = nil
        }
    }

    package func write(to sink: Sink) throws {
        let heading =
            lines(card.title?.singleLine).map(style.bold) + lines(card.subtitle?.singleLine).map(style.dim)
        let address = link.map { [style.link(style.accent($0.absoluteString), to: $0)] } ?? []
        let facts = DefinitionList(card.facts, style: style, decorate: style.dim).lines
        let blocks = ([heading] + card.paragraphs.map(lines) + [facts, address]).filter { !$0.isEmpty }
        for line in blocks.joined(separator: [""]) { try sink.line(line) }
    }

    private func lines(_ text: String?) -> [String] { text?.terminalSafe.wrapped(to: style.textWidth) ?? [] }

    private static func facts(in value: JSON, under path: String, depth: Int, limit: Int?) -> [(
        label: String, value: String
    )] {
        guard value.kind == .object, !value.isEmpty, depth < 4 else {
            // A list of objects can fill many screens; `fields` and `-o json` have it whole.
            let text =
                value.kind == .array || value.kind == .object ? value.display.cut(to: limit ?? .max) : value.display
            return [(path.isEmpty ? JSONPath.wholeRow.description : path, text)]
        }
        return value.members.flatMap {
            facts(in: $1, under: JSONPath.text(of: $0, under: path), depth: depth + 1, limit: limit)
        }
    }
}
