/// How a query uses the name at a token, as far as the tokens beside it tell.
extension QueryText {
    /// Whether a token stands beside `+`, `-`, `*`, `/` or `%`.
    func isInArithmetic(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token) else { return false }
        let before = self[word - 1]?.text ?? ""
        let isArrow = self[word + 2]?.text == ">"
        return "+-*/%".contains(before) && !before.isEmpty
            || ("+-*/%".contains(self[word + 1]?.text ?? " ") && !isArrow)
    }

    /// Whether a token stands before `<` or `>` and a number.
    func isOrderedAgainstNumber(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token) else { return false }
        return "<>".contains(self[word + 1]?.text ?? " ")
            && (2...3).contains { self[word + $0]?.text.first?.isNumber == true }
    }

    /// Whether a token is what a total is taken of.
    func isTotalled(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token), self[word - 1]?.text == "(" else { return false }
        return ["sum", "total", "avg", "mean", "median"].contains(self[word - 2]?.keyword)
    }

    /// The token that a token is tested against by `=`, `!=`, `<>`, `is` or `is not`, if that ends the test.
    func comparedToken(with token: Int) -> Int? {
        guard let word = words.firstIndex(of: token) else { return nil }
        let marks = (1...2).prefix { ["=", "!", "<", ">", "is", "not"].contains(self[word + $0]?.text.lowercased()) }
        let comparison = marks.map { self[word + $0]?.text.lowercased() ?? "" }.joined()
        let other = word + marks.count + 1
        guard ["=", "==", "!=", "<>", "is", "isnot"].contains(comparison), other < words.count, endsTest(at: other + 1)
        else { return nil }
        return words[other]
    }

    /// Whether a token is tested against a number, or a string that spells no array or object.
    func isComparedWithScalar(_ token: Int) -> Bool {
        guard let other = comparedToken(with: token).map({ tokens[$0].text }) else { return false }
        return other.first?.isNumber == true
            || (other.hasPrefix("'") && !["[", "{", "'"].contains(other.dropFirst().first))
    }

    /// Whether a token stands alone where SQL wants true or false, or counts those.
    func isUsedAsTruth(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token), endsTest(at: word + 1) else { return false }
        return ["where", "having", "when", "and", "or"].contains(self[word - 1]?.keyword)
            || (self[word - 1]?.keyword == "not" && self[word - 2]?.keyword != "is")
            || (self[word - 1]?.text == "("
                && ["iif", "sum", "total", "avg", "mean"].contains(self[word - 2]?.keyword))
    }

    private func endsTest(at word: Int) -> Bool {
        guard let token = self[word] else { return true }
        return token.keyword.map { !["in", "is", "not", "like", "glob", "regexp", "between", "collate"].contains($0) }
            ?? [")", ",", ";"].contains(token.text)
    }
}
