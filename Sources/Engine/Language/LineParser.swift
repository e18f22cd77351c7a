import Text

/// Reads one line. After a mistake it reads on, so that completion and the hiding of keys work on any text.
struct LineParser {
    var cursor: Cursor
    private(set) var error: SyntaxError?
    /// Whether the text ended after a `\` or a `|` that asks for another line.
    private(set) var endedInContinuation: Bool = false

    /// Whether the line after `define … as` stays its stages, as completion wants them.
    var keepsBody: Bool = false

    init(at cursor: Cursor) { self.cursor = cursor }

    mutating func parse(takesSQL: (String) -> Bool = { _ in false }) -> Line {
        let start = cursor.index
        let firstNumber = cursor.line
        var stages: [Stage] = []
        var words: [Word] = []
        var lastPipe: Span?
        var body: (start: String.Index, head: [Word], span: Span)?
        while let scalar = skipSpaces()
            ?? (lastPipe == nil ? pipeBelow(continuing: !words.isEmpty || !stages.isEmpty) : goOnBelow())
        {
            if startsComment(isFirst: words.isEmpty && (stages.isEmpty || lastPipe?.line != cursor.line)) {
                while cursor.scalar?.isLineBreak == false { cursor.advance() }
            } else if scalar == "|" {
                let hadPipe = exchange(&lastPipe, with: cursor.span(length: 1)) != nil
                // A line may start with one.
                if words.isEmpty, !stages.isEmpty || hadPipe {
                    fail("there is no command before this |", at: cursor.span(length: 1))
                }
                if !words.isEmpty || !stages.isEmpty { stages.append(.words(words)) }
                words = []
                cursor.advance()
            } else if scalar == "!", words.isEmpty {
                stages.append(program())
                lastPipe = nil
            } else {
                words.append(word().takingWholeRow(after: words.last))
                if body == nil, stages.isEmpty, words.count > 2, words[0].keyword == "define",
                    words.last?.keyword == "as"
                {
                    body = (cursor.index, words, cursor.span(length: 0))
                    // The line that is defined starts here.
                    words = []
                }
                if words.last?.keyword == "curl", words.count == 1 || (words.count == 2 && words[0].keyword == "each") {
                    words += curlWords()
                }
                if words.count == 1, words[0].keyword.map(takesSQL) == true, let sql = sqlText() { words.append(sql) }
                lastPipe = nil
            }
        }
        if let lastPipe { fail("there is no command after this |", at: lastPipe) }
        if !words.isEmpty { stages.append(.words(words)) }
        // All that follows `define … as` is one word, pipes included.
        if let body, !keepsBody {
            stages = [
                .words(body.head + [Word(parts: [.quoted(cursor.text(from: body.start).trimmed)], span: body.span)])
            ]
        }
        let text = cursor.text(from: start)
        cursor.startLine()
        return Line(stages: stages, text: text, number: firstNumber)
    }

    /// Moves to a `|` that starts the next line, past empty lines and comments, if there is one.
    private mutating func pipeBelow(continuing hasStage: Bool) -> Unicode.Scalar? {
        var ahead = cursor
        while hasStage, ahead.scalar != nil {
            ahead.startLine()
            while let scalar = ahead.scalar, scalar.isSpace, !scalar.isLineBreak { ahead.advance() }
            if ahead.scalar == "#" { while ahead.scalar?.isLineBreak == false { ahead.advance() } }
            guard ahead.scalar?.isLineBreak == false else { continue }
            if ahead.scalar == "|" { cursor = ahead }
            return ahead.scalar == "|" ? "|" : nil
        }
        return nil
    }

    /// After a `|` that ends a line, moves to the first word below.
    private mutating func goOnBelow() -> Unicode.Scalar? {
        while cursor.scalar != nil {
            cursor.startLine()
            if let scalar = skipSpaces() { return scalar }
        }
        endedInContinuation = true
        return nil
    }

    /// A `#` starts a comment first on a line, or between spaces. `#12` after a word is a word.
    private func startsComment(isFirst: Bool) -> Bool {
        cursor.scalar == "#" && (isFirst || cursor.before.last?.isSpace == true && cursor.after.first?.isSpace != false)
    }

    private mutating func program() -> Stage {
        let mark = cursor.span(length: 1)
        cursor.advance()
        var command = ""
        while let scalar = peek() {
            command.unicodeScalars.append(scalar)
            cursor.advance()
        }
        if command.allSatisfy(\.isWhitespace) { fail("there is no program after this !", at: mark) }
        return .program(command, mark)
    }

    mutating func word() -> Word {
        var word = Word(isPhrase: peek()?.isDoubleQuote == true, span: cursor.span(length: 0))
        var text = ""
        // True at the start and after the first `=`. Elsewhere `'` is a letter, and `"` stays in the text.
        var mayOpenQuote = true
        var hasEquals = false
        func flush() { if !text.isEmpty { word.parts.append(.bare(exchange(&text, with: ""))) } }
        while let scalar = peek(), scalar != "|", !scalar.isSpace {
            if scalar.isDoubleQuote || (scalar == "'" && mayOpenQuote) {
                flush()
                word.parts +=
                    mayOpenQuote ? quotation(isKept: false) : [.keptQuote] + quotation(isKept: true) + [.keptQuote]
            } else if scalar == "$", let expansion = expansion(inQuotes: false) {
                flush()
                word.parts.append(.expansion(expansion))
            } else {
                text += cursor.takeRun { scalar != "=" && $0.isPlain }
            }
            mayOpenQuote = scalar == "=" && !hasEquals
            hasEquals = hasEquals || scalar == "="
            if cursor.line == word.span.line { word.span.columns = word.span.columns.lowerBound..<cursor.column }
        }
        flush()
        return word
    }

    private mutating func quotation(isKept: Bool) -> [Word.Part] {
        let before = self
        if let parts = quotedParts(isKept: isKept, spansLines: true) { return parts }
        // A quote that nothing closes spoils only its own line.
        self = before
        fail("this quote is never closed", at: cursor.span(length: 1))
        return quotedParts(isKept: isKept, spansLines: false) ?? []
    }

    /// `nil` if the text ends within a quote that may span lines.
    private mutating func quotedParts(isKept: Bool, spansLines: Bool) -> [Word.Part]? {
        let isLiteral = peek() == "'"
        var parts: [Word.Part] = []
        var text = ""
        cursor.advance()
        while var scalar = peek() ?? (spansLines ? cursor.scalar : nil) {
            if scalar.isLineBreak {
                text += "\n"
                cursor.startLine()
                continue
            }
            if !isLiteral, scalar == "$", let expansion = expansion(inQuotes: true) {
                parts += [.quoted(exchange(&text, with: "")), .expansion(expansion)]
                continue
            }
            cursor.advance()
            if isLiteral ? scalar == "'" : scalar.isDoubleQuote { return parts + [.quoted(text)] }
            if !isLiteral, scalar == "\\", let next = cursor.scalar, next.isDoubleQuote || next == "$" || next == "\\" {
                // Between kept quotes, an inner quote must stay escaped for the search syntax too.
                if isKept, next != "$" { text += "\\" }
                scalar = next
                cursor.advance()
            }
            text.unicodeScalars.append(scalar)
        }
        return spansLines ? nil : parts + [.quoted(text)]
    }

    /// Reads the expansion that starts at this `$`; `nil`, with nothing read, if there is none.
    mutating func expansion(inQuotes: Bool) -> Expansion? {
        switch ExpansionParser.parse(cursor.after, allowsQuotedKeys: !inQuotes) {
        case .letter:
            return nil
        case .malformed(let message):
            fail(message, at: cursor.span(length: 2))
            return nil
        case .expansion(let expansion, let end):
            cursor.advance(to: end)
            return expansion
        }
    }

    /// The next scalar of this line, looking past any `\` that continues it.
    mutating func peek() -> Unicode.Scalar? {
        while cursor.scalar == "\\" {
            let after = cursor.after.drop { $0 == " " || $0 == "\t" }
            guard after.first?.isLineBreak != false else { break }
            cursor.advance(to: after.startIndex)
            cursor.startLine()
            endedInContinuation = cursor.scalar == nil
        }
        return cursor.scalar?.isLineBreak == false ? cursor.scalar : nil
    }

    mutating func skipSpaces() -> Unicode.Scalar? {
        while peek()?.isSpace == true { cursor.advance() }
        return peek()
    }

    mutating func fail(_ message: String, at span: Span) {
        error = error ?? SyntaxError(message: message, span: span)
    }
}

extension Unicode.Scalar {
    /// Unicode white space. Looking up the property takes long enough to spare ASCII from it.
    var isSpace: Bool { isASCII ? self == " " || (0x09...0x0D).contains(value) : properties.isWhitespace }
    /// Whether it means nothing to the language in the middle of a word.
    fileprivate var isPlain: Bool {
        switch self {
        case "|", "$", "=", "\\": false
        default: !isSpace && !isDoubleQuote
        }
    }
    var isLineBreak: Bool { self == "\n" || self == "\r" }
    var isDoubleQuote: Bool { self == "\"" || self == "“" || self == "”" }
}

extension Word {
    /// `$.` alone is the whole row where JSON is wanted, and plain text anywhere else.
    fileprivate func takingWholeRow(after previous: Word?) -> Word {
        guard let text = keyword, text.hasSuffix("$."), case let start = String(text.dropLast(2)),
            start.hasSuffix(":=") || start == "--json=" || (start.isEmpty && previous?.keyword == "--json")
        else { return self }
        return Word(parts: (start.isEmpty ? [] : [.bare(start)]) + [.expansion(.currentRow(path: ""))], span: span)
    }
}
