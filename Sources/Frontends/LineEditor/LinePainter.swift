import Platform
import Text

/// Paints a line over itself in colour, since libedit knows nothing of that. It gives the sequences, and writes nothing.
struct LinePainter {
    let terminal: Terminal
    let promptWidth: Int

    /// Where the cursor stands after the prompt and this text. A wide letter that does not fit goes to the next row.
    func place(after text: some Sequence<Unicode.Scalar>) -> (row: Int, column: Int) {
        var (row, column) = promptWidth.quotientAndRemainder(dividingBy: terminal.width)
        for width in text.map({ $0.isASCII ? 1 : String($0).width }) {
            if column + width > terminal.width { (row, column) = (row + 1, 0) }
            column += width
            if column == terminal.width { (row, column) = (row + 1, 0) }
        }
        return (row, column)
    }

    /// Moves from the cursor to the start of the prompt.
    func backToStart(fromAfter text: some Sequence<Unicode.Scalar>) -> String {
        "\r" + Self.move(place(after: text).row, "A")
    }

    /// `colored` is the whole line. The suggestion stays within its last row, so that nothing scrolls.
    func painting(_ colored: String, of line: [Unicode.Scalar], cursor: Int, suggestion: String) -> String {
        let end = place(after: line)
        guard end.row < terminal.height - 1, promptWidth < terminal.width else { return "" }
        let room = terminal.width - end.column - 1
        let faint = suggestion.isEmpty || room < 2 ? "" : "\u{1B}[2m" + suggestion.cut(to: room) + "\u{1B}[0m"
        // At the right edge, the terminal has not yet moved on to the row that libedit is in.
        let wrap = end.column == 0 && !faint.isEmpty ? "\r\n" : ""
        return "\u{1B}7" + backToStart(fromAfter: line[..<cursor]) + Self.move(promptWidth, "C") + colored + wrap
            + faint + "\u{1B}8"
    }

    private static func move(_ count: Int, _ direction: String) -> String {
        count > 0 ? "\u{1B}[\(count)\(direction)" : ""
    }
}
