/// Something that people type from habit of another tool, and how apish spells it.
struct Habit: Sendable {
    enum Effect: Sendable {
        /// It can mean only one thing, so the prompt runs apish's spelling.
        case corrects
        /// As `corrects`, but it is also a line of apish that would do something else in silence.
        case misleads
        /// The spelling is only offered.
        case hints
    }

    /// A regular expression, in any letter case. `PATH` stands for a path and `N` for a number, each as a group.
    let pattern: String
    /// With `$1`, `$2`, … for the groups.
    let spelling: String
    let effect: Effect

    init(_ pattern: String, _ spelling: String, _ effect: Effect = .corrects) {
        self.pattern = pattern.replacing("PATH", with: #"([\w@.\[\]-]+)"#).replacing(/\bN\b/, with: #"(\d+)"#)
        self.spelling = spelling
        self.effect = effect
    }

    /// The spelling for a stage that is this habit as a whole.
    func respelling(ofWhole text: String) -> String? { regex(pattern).flatMap { text.wholeMatch(of: $0) }.map(filled) }

    /// The text with this habit replaced wherever it stands outside quotes.
    func respelling(within text: String) -> String {
        guard let regex = regex(pattern + #"|(?<quoted>'[^']*'|"[^"]*")"#) else { return text }
        return text.replacing(regex) { $0.output["quoted"]?.substring.map(String.init) ?? filled($0) }
    }

    private func regex(_ pattern: String) -> Regex<AnyRegexOutput>? {
        try? Regex(pattern).ignoresCase().wordBoundaryKind(.simple)
    }

    private func filled(_ match: Regex<AnyRegexOutput>.Match) -> String {
        spelling.replacing(/\$(\d)/) { group in Int(group.1).flatMap { match.output[$0].substring } ?? "" }
    }
}
