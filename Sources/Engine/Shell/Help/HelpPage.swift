import Platform
import Rendering
import Text

/// The facts of one topic, from its declaration. `help` prints them, and the reference pages are made from them.
struct HelpPage: Sendable {
    struct Section: Sendable {
        let title: String
        let items: [(label: String, value: String)]
    }

    let usage: String
    var paragraphs: [String] = []
    var sections: [Section] = []
    var examples: [String] = []
    var closing: String?

    func write(to sink: Sink, style: Style) throws {
        func lines(_ text: String) -> [String] { text.terminalSafe.wrapped(to: style.textWidth) }
        var blocks = [lines(usage).map(style.bold)] + paragraphs.filter { !$0.isEmpty }.map(lines)
        blocks += sections.filter { !$0.items.isEmpty }.map { section in
            [style.bold(section.title)]
                + DefinitionList(section.items, indent: "  ", style: style, decorate: style.accent).lines
        }
        if !examples.isEmpty { blocks.append([style.bold("Examples")] + examples.map { "  " + $0.singleLine }) }
        if let closing { blocks.append(lines(closing)) }
        for line in blocks.joined(separator: [""]) { try sink.line(line) }
    }
}
