import Text

/// A place in a source text. It keeps the scalar there at hand, since slicing a string for each one is slow.
struct Cursor {
    private let text: String.UnicodeScalarView
    private(set) var index: String.Index
    /// `nil` at the end of the text.
    private(set) var scalar: Unicode.Scalar?
    private(set) var line: Int = 1
    private(set) var column: Int = 0

    /// At the start of the text, after any byte-order mark.
    init(_ source: String) {
        text = source.unicodeScalars
        index = text.firstIndex { $0 != "\u{FEFF}" } ?? text.endIndex
        scalar = text[index...].first
    }

    var before: Substring.UnicodeScalarView { text[..<index] }
    /// What follows ``scalar``.
    var after: Substring.UnicodeScalarView { text[index...].dropFirst() }

    func text(from start: String.Index) -> String { String(text[start..<index]) }

    func span(length: Int) -> Span { Span(line: line, columns: column..<column + length) }

    mutating func advance() {
        guard scalar != nil else { return }
        text.formIndex(after: &index)
        scalar = index < text.endIndex ? text[index] : nil
        column += 1
    }

    mutating func advance(to end: String.Index) {
        while index < end { advance() }
    }

    /// The scalar here, and all that follow it while they pass the test.
    mutating func takeRun(while isInRun: (Unicode.Scalar) -> Bool) -> String {
        let start = index
        repeat { advance() } while scalar.map(isInRun) == true
        return text(from: start)
    }

    /// Steps over a line break, of which CRLF is one.
    mutating func startLine() {
        let isReturn = scalar == "\r"
        advance()
        if isReturn, scalar == "\n" { advance() }
        line += 1
        column = 0
    }
}
