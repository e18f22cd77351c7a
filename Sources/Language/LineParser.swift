/// Reads one line. After a mistake it reads on, so that completion and the hiding of keys work on any text.
struct LineParser {
    private(set) var rest: Substring.UnicodeScalarView
    private(set) var number: Int
    private(set) var error: SyntaxError?
    private(set) var endedInContinuation: Bool = false
    private var column: Int = 0

    init(_ text: Substring.UnicodeScalarView, number: Int) {
        rest = text
        self.number = number
    }

    mutating func parse() -> Line {
        let (start, firstNumber) = (rest, number)
        var (stages, words, lastPipe) = ([Stage](), [Word](), Span?.none)
        while let scalar = skipSpaces() {
            if startsComment(isFirst: stages.isEmpty && words.isEmpty, in: start) {
                while rest.first?.isLineBreak == false { advance() }
            } else if scalar == "|" {
                lastPipe = span(length: 1)
                if words.isEmpty { fail("there is no command before this |", at: span(length: 1)) }
                stages.append(.words(words))
                words = []
                advance()
            } else if scalar == "!", words.isEmpty {
                stages.append(program())
                lastPipe = nil
            } else {
                words.append(word())
                lastPipe = nil
            }
        }
        if let lastPipe { fail("there is no command after this |; to go on below, end the line with \\", at: lastPipe) }
        if !words.isEmpty { stages.append(.words(words)) }
        let text = String(start[..<rest.startIndex])
        takeLineBreak()
        return Line(stages: stages, text: text, number: firstNumber)
    }

    private func startsComment(isFirst: Bool, in line: Substring.UnicodeScalarView) -> Bool {
        guard rest.first == "#" else { return false }
        guard !isFirst else { return true }
        return line[..<rest.startIndex].last?.isSpace == true
            && rest.dropFirst().first?.isSpace != false
    }

    private mutating func program() -> Stage {
        let mark = span(length: 1)
        advance()
        var command = ""
        while let scalar = peek() {
            command.unicodeScalars.append(scalar)
            advance()
        }
        if command.allSatisfy(\.isWhitespace) { fail("there is no program after this !", at: mark) }
        return .program(command, mark)
    }

    private mutating func word() -> Word {
        var word = Word(isPhrase: peek()?.isDoubleQuote == true, span: span(length: 0))
        var (text, mayOpenQuote, hasEquals) = ("", true, false)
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
                text.unicodeScalars.append(scalar)
                advance()
            }
            mayOpenQuote = scalar == "=" && !hasEquals
            hasEquals = hasEquals || scalar == "="
            if number == word.span.line { word.span.columns = word.span.columns.lowerBound..<column }
        }
        flush()
        return word
    }

    private mutating func quotation(isKept: Bool) -> [Word.Part] {
        let (opening, isLiteral) = (span(length: 1), peek() == "'")
        var (parts, text) = ([Word.Part](), "")
        advance()
        while var scalar = peek() {
            if !isLiteral, scalar == "$", let expansion = expansion(inQuotes: true) {
                parts += [.quoted(exchange(&text, with: "")), .expansion(expansion)]
                continue
            }
            advance()
            if isLiteral ? scalar == "'" : scalar.isDoubleQuote { return parts + [.quoted(text)] }
            if !isLiteral, scalar == "\\", let next = rest.first, next.isDoubleQuote || next == "$" || next == "\\" {
                // Between kept quotes, an inner quote must stay escaped for the search syntax too.
                if isKept, next != "$" { text += "\\" }
                scalar = next
                advance()
            }
            text.unicodeScalars.append(scalar)
        }
        fail("this quote is never closed", at: opening)
        return parts + [.quoted(text)]
    }

    /// Reads nothing where the `$` is only a letter.
    private mutating func expansion(inQuotes: Bool) -> Expansion? {
        switch ExpansionParser.parse(rest.dropFirst(), allowsQuotedKeys: !inQuotes) {
        case .letter:
            return nil
        case .malformed(let message):
            fail(message, at: span(length: 2))
            return nil
        case .expansion(let expansion, let end):
            while rest.startIndex < end { advance() }
            return expansion
        }
    }

    /// The next scalar of this line, looking past any `\` that continues it.
    private mutating func peek() -> Unicode.Scalar? {
        while rest.first == "\\" {
            let after = rest.dropFirst().drop { $0 == " " || $0 == "\t" }
            guard after.first?.isLineBreak != false else { break }
            rest = after
            takeLineBreak()
            endedInContinuation = rest.isEmpty
        }
        return rest.first?.isLineBreak == false ? rest.first : nil
    }

    private mutating func skipSpaces() -> Unicode.Scalar? {
        while peek()?.isSpace == true { advance() }
        return peek()
    }

    private mutating func advance() {
        _ = rest.popFirst()
        column += 1
    }

    private mutating func takeLineBreak() {
        rest = rest.dropFirst(rest.starts(with: ["\r", "\n"]) ? 2 : 1)
        (number, column) = (number + 1, 0)
    }

    private func span(length: Int) -> Span { Span(line: number, columns: column..<column + length) }

    private mutating func fail(_ message: String, at span: Span) {
        error = error ?? SyntaxError(message: message, span: span)
    }
}

extension Unicode.Scalar {
    /// Unicode white space. Looking up the property takes long enough to spare ASCII from it.
    fileprivate var isSpace: Bool { isASCII ? self == " " || (0x09...0x0D).contains(value) : properties.isWhitespace }
    var isLineBreak: Bool { self == "\n" || self == "\r" }
    fileprivate var isDoubleQuote: Bool { self == "\"" || self == "“" || self == "”" }
}
