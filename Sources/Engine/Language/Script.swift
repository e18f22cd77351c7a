/// A source text as its lines, which are parsed one at a time so that a long script takes no more memory than its text.
package struct Script: Sequence, IteratorProtocol {
    private var cursor: Cursor

    private let takesSQL: (String) -> Bool

    /// `takesSQL` says whether the rest of a stage that starts with this word is SQL.
    package init(_ text: String, takesSQL: @escaping (String) -> Bool = { _ in false }) {
        cursor = Cursor(text)
        self.takesSQL = takesSQL
    }

    /// The next line that has a stage, with its mistake if it has one.
    package mutating func next() -> (line: Line, error: SyntaxError?)? {
        while cursor.scalar != nil {
            var parser = LineParser(at: cursor)
            let line = parser.parse(takesSQL: takesSQL)
            cursor = parser.cursor
            if !line.stages.isEmpty || parser.error != nil { return (line, parser.error) }
        }
        return nil
    }

    /// Whether the text ends in a `\` or a `|` that asks for another line.
    package static func isContinued(_ text: String) -> Bool {
        var parser = LineParser(at: Cursor(text + "\n"))
        _ = parser.parse()
        return parser.endedInContinuation
    }

    /// The stages of a line that is still being typed. The last word of the last is the one under the cursor.
    package static func stages(beforeCursor text: String) -> [Stage] {
        // A letter at the cursor turns "nothing typed yet" into a word too.
        var parser = LineParser(at: Cursor(text + "x"))
        parser.keepsBody = true
        return parser.parse().stages
    }
}
