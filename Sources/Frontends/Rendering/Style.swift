import Essentials
import Guide

/// What the place that text goes to can show. The default is a pipe: no width, no colour.
package struct Style: Sendable {
    package let width: Int?
    package let hasColor: Bool
    package let hasLinks: Bool

    package init(width: Int? = nil, hasColor: Bool = false, hasLinks: Bool = false) {
        self.width = width
        self.hasColor = hasColor
        self.hasLinks = hasLinks
    }

    /// Whether the environment is that of a terminal known to understand OSC 8. Others may print it as rubbish.
    package static func supportsLinks(environment: [String: String]) -> Bool {
        if let forced = environment["FORCE_HYPERLINK"] { return forced != "0" }
        return ["iTerm.app", "WezTerm", "vscode", "ghostty"].contains(environment["TERM_PROGRAM"])
            || ["xterm-kitty", "xterm-ghostty", "foot", "alacritty"].contains(environment["TERM"])
            || environment["VTE_VERSION"].flatMap { Int($0) } ?? 0 >= 5000 || environment["WT_SESSION"] != nil
    }

    /// Running text is easier to read in lines shorter than a wide terminal's.
    package var textWidth: Int? { width.map { min($0, 100) } }

    package func bold(_ text: String) -> String { colored(text, "1") }
    package func dim(_ text: String) -> String { colored(text, "2") }
    package func accent(_ text: String) -> String { colored(text, "36") }
    package func string(_ text: String) -> String { colored(text, "32") }
    package func alert(_ text: String) -> String { colored(text, "31") }
    package func caution(_ text: String) -> String { colored(text, "33") }

    /// A line that is being typed, in colour.
    package func coloring(_ line: String, by highlights: [Highlight]) -> String {
        let scalars = Array(line.unicodeScalars)
        var (result, position) = ("", 0)
        func text(upTo end: Int) -> String {
            String(String.UnicodeScalarView(scalars[exchange(&position, with: end)..<end]))
        }
        for highlight in highlights
        where highlight.columns.lowerBound >= position && highlight.columns.upperBound <= scalars.count {
            let code =
                switch highlight.role {
                case .name: "1;36"
                case .habit: "33"
                case .unknownName: "4;31"
                case .option: "34"
                case .quoted: "32"
                case .expansion: "35"
                }
            result += text(upTo: highlight.columns.lowerBound)
            result += colored(text(upTo: highlight.columns.upperBound), code)
        }
        return result + text(upTo: scalars.count)
    }

    /// A `URL` is percent-encoded, so it cannot end the sequence early.
    package func link(_ text: String, to url: @autoclosure () -> URL?) -> String {
        guard hasLinks, let url = url() else { return text }
        return "\u{1B}]8;;\(url.absoluteString)\u{1B}\\\(text)\u{1B}]8;;\u{1B}\\"
    }

    private func colored(_ text: String, _ code: String) -> String {
        hasColor && !text.isEmpty ? "\u{1B}[\(code)m\(text)\u{1B}[0m" : text
    }
}
