/// Where something stands: a line of the source, from 1, and a range of that line's Unicode scalars.
package struct Span: Equatable, Sendable {
    package let line: Int
    package var columns: Range<Int>

    package init(line: Int, columns: Range<Int>) {
        self.line = line
        self.columns = columns
    }
}

/// Stages joined by `|`. It may have been continued over several lines of the source.
package struct Line: Sendable {
    package var stages: [Stage]
    /// The text as it was typed.
    package let text: String
    /// The line of the source on which it starts.
    package let number: Int

    /// One command whose words the system's shell has split already, so that nothing in them is read again.
    package init(arguments: [String]) {
        var (words, column) = ([Word](), 0)
        for argument in arguments {
            let end = column + argument.unicodeScalars.count
            words.append(Word(parts: [.text(argument)], bare: argument, span: Span(line: 1, columns: column..<end)))
            column = end + 1
        }
        self.init(stages: words.isEmpty ? [] : [.words(words)], text: arguments.joined(separator: " "), number: 1)
    }

    init(stages: [Stage], text: String, number: Int) {
        self.stages = stages
        self.text = text
        self.number = number
    }
}

package enum Stage: Sendable {
    case words([Word])
    /// What follows `!`, for `/bin/sh`.
    case program(String, Span)

    package var words: [Word] {
        if case .words(let words) = self { words } else { [] }
    }
}

/// Text and expansions with no unquoted white space between them.
package struct Word: Sendable {
    package enum Part: Equatable, Sendable {
        case text(String)
        case expansion(Expansion)
    }

    package var parts: [Part] = []
    /// The start of the word, up to any quote or expansion. Only this can make it a parameter or an option.
    package var bare: String = ""
    /// Whether the word starts with a double quote, which search words keep as a phrase.
    package var isPhrase: Bool = false
    package var span: Span

    /// The text, if the word has no expansion.
    package var literal: String? {
        var result = ""
        for part in parts {
            guard case .text(let text) = part else { return nil }
            result += text
        }
        return result
    }

    /// The text, if the word has neither an expansion nor quotes around it.
    package var keyword: String? { literal == bare && !bare.isEmpty ? bare : nil }

    /// The word as `name=value`, if it has a bare `=` after its first character.
    package var assignment: (name: String, value: Word)? {
        guard let equals = bare.unicodeScalars.firstIndex(of: "="), equals > bare.startIndex else { return nil }
        let name = bare.unicodeScalars[..<equals]
        return (String(name), dropping(name.count + 1))
    }

    /// The word without this many scalars of its bare start.
    package func dropping(_ count: Int) -> Word {
        var rest = self
        if case .text(let text)? = parts.first { rest.parts[0] = .text(String(text.unicodeScalars.dropFirst(count))) }
        rest.bare = String(bare.unicodeScalars.dropFirst(count))
        rest.span.columns = min(span.columns.lowerBound + count, span.columns.upperBound)..<span.columns.upperBound
        return rest
    }

    mutating func append(_ scalar: Unicode.Scalar) {
        guard case .text(var text)? = parts.last else { return parts.append(.text(String(scalar))) }
        // Taken out first, so that the text is not copied for every scalar.
        parts.removeLast()
        text.unicodeScalars.append(scalar)
        parts.append(.text(text))
    }
}

package enum Expansion: Equatable, Sendable {
    /// `$3.login`. With no path, the whole row.
    case row(Int, path: String?)
    /// `$.login`.
    case currentRow(path: String)
    /// `$name` and any `.more` after it, which is plain text after a variable and a field after kept results.
    case named(String, suffix: String, isBraced: Bool)
}

package struct SyntaxError: Error, Equatable {
    package let message: String
    package let span: Span
}

extension String {
    /// The text written as one word that reads back as exactly this text, in quotes only if it needs them.
    package var asWord: String {
        let isSpecial = { (scalar: Unicode.Scalar) in
            scalar.properties.isWhitespace || "|$\\='\"“”#".unicodeScalars.contains(scalar)
        }
        guard isEmpty || unicodeScalars.contains(where: isSpecial) || ["-", "!"].contains(unicodeScalars.first) else {
            return self
        }
        guard unicodeScalars.contains("'") else { return "'" + self + "'" }
        var result = "\""
        for scalar in unicodeScalars {
            if "$\\\"“”".unicodeScalars.contains(scalar) { result += "\\" }
            result.unicodeScalars.append(scalar)
        }
        return result + "\""
    }
}
