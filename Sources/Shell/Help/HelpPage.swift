import Platform
import Rendering

/// The facts of one topic, from its declaration. `help` prints them, and the reference pages are made from them.
package struct HelpPage: Sendable {
    package struct Section: Sendable {
        package let title: String
        package let items: [(label: String, value: String)]
    }

    package let usage: String
    package var paragraphs: [String] = []
    package var sections: [Section] = []
    package var examples: [String] = []
    package var closing: String?

    func write(to sink: Sink, style: Style) throws {
        func lines(_ text: String) -> [String] { text.inert.wrapped(to: style.textWidth) }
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
