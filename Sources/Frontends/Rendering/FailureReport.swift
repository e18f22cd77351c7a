import Checker
import Failures
import Language
import Platform
import Rows
import Runtime
import Text

/// A failure in words, under its place and above the word that it is about.
package struct FailureReport {
    private let style: Style

    package init(style: Style) { self.style = style }

    package func lines(for failure: Failure, on line: Line, origin: Origin, mask: KeyMask) -> [String] {
        let place =
            switch origin {
            case .prompt: "error:"
            case .arguments: "apish:"
            case .script(let name): "\(name.singleLine):\(failure.span?.line ?? line.number):"
            }
        let excerpt = failure.span.map { self.excerpt(of: line, at: $0, mask: mask) } ?? []
        let help = failure.help.map { mask.hide(in: $0).terminalSafe.wrapped(to: style.width) } ?? []
        return headline(place, mask.hide(in: failure.message), decorate: style.alert) + excerpt + help
    }

    package func lines(forWarning text: String) -> [String] { headline("warning:", text, decorate: style.caution) }

    private func headline(_ label: String, _ message: String, decorate: (String) -> String) -> [String] {
        var lines = "\(label) \(message.singleLine)".wrapped(to: style.width)
        let decorated = decorate(label)
        if decorated != label, lines[0].hasPrefix(label) {
            lines[0] = decorated + String(lines[0].dropFirst(label.count))
        }
        return lines
    }

    /// The line, or the part of a long one around the word, with a mark under the word.
    private func excerpt(of line: Line, at span: Span, mask: KeyMask) -> [String] {
        let sources = line.text.split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
        guard let source = sources.dropFirst(max(span.line - line.number, 0)).first else { return [] }
        let shown = mask.hide(in: String(source)).replacing("\t", with: " ").terminalSafe.unicodeScalars
        guard shown.count == source.unicodeScalars.count else { return ["  " + String(shown).cut(to: 200)] }
        let room = max((style.width ?? 200) - 3, 8)
        var before = String(shown.prefix(span.columns.lowerBound))
        let rest = shown.dropFirst(span.columns.lowerBound)
        if before.width > room * 2 / 3 { before = "…" + before.suffix(room / 4) }
        let length = min(String(rest.prefix(span.columns.count)).width, room - before.width)
        let mark =
            String(repeating: " ", count: before.width) + style.alert(String(repeating: "^", count: max(length, 1)))
        return ["  " + (before + String(rest)).cut(to: room), "  " + mark]
    }
}
