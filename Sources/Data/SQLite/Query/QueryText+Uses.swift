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

    /// Whether a token is the first argument of a function of SQLite's that would take text for 0 or for null.
    func isArgumentOfMath(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token), self[word - 1]?.text == "(",
            [")", ","].contains(self[word + 1]?.text)
        else { return false }
        return ["total", "round", "abs", "ceil", "floor", "sqrt", "pow", "sign"].contains(self[word - 2]?.keyword)
    }

    /// Whether a token stands before `<` or `>` and a number.
    func isOrderedAgainstNumber(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token) else { return false }
        return "<>".contains(self[word + 1]?.text ?? " ")
            && (2...3).contains { self[word + $0]?.text.first?.isNumber == true }
    }

    /// Whether a token's values are put in order, or cast.
    func isOrderedOrCast(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token) else { return false }
        let (before, after) = (self[word - 1]?.text.lowercased(), self[word + 1]?.text.lowercased())
        if before == "(", ["min", "max", "cast"].contains(self[word - 2]?.keyword) { return true }
        if after == "between" || after == ">" || (after == "<" && self[word + 2]?.text != ">") { return true }
        if isOrderingTerm(at: word) { return true }
        let names = orderingNames(ofResultAt: word)
        return words.indices.contains { names.contains(self[$0]?.text.lowercased() ?? "") && isOrderingTerm(at: $0) }
    }

    /// Whether a word starts one of the terms after `order by`.
    private func isOrderingTerm(at word: Int) -> Bool {
        guard ["by", ","].contains(self[word - 1]?.text.lowercased()) else { return false }
        let clause = (0..<word).last {
            ["order", "select", "group", "limit"].contains(self[$0]?.keyword) || self[$0]?.text == "("
        }
        return clause.flatMap { self[$0]?.keyword } == "order"
    }

    /// What `order by` may call a word that is a whole column of a result: its position, and the name after `as`.
    private func orderingNames(ofResultAt word: Int) -> [String] {
        guard ["select", "distinct", ","].contains(self[word - 1]?.text.lowercased()),
            [",", "as", "from"].contains(self[word + 1]?.text.lowercased())
        else { return [] }
        let alias = self[word + 1]?.keyword == "as" ? self[word + 2]?.text.lowercased() : nil
        var (position, depth) = (1, 0)
        for earlier in (0..<word).reversed() {
            switch self[earlier]?.text.lowercased() {
            case ")": depth += 1
            case "(" where depth == 0: return []
            case "(": depth -= 1
            case "," where depth == 0: position += 1
            case "select" where depth == 0: return [String(position), alias].compactMap(\.self)
            default: break
            }
        }
        return []
    }

    /// Whether a token is what a total is taken of.
    func isTotalled(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token), self[word - 1]?.text == "(" else { return false }
        return ["sum", "total", "avg", "mean", "median"].contains(self[word - 2]?.keyword)
    }

    /// The lone tokens whose values a token's may be set against or stand in for: `x = a`, `a = x`, `x in (a, b)`,
    /// `case x when a` and `coalesce(x, a)`.
    func tokensTested(against token: Int) -> [Int] {
        guard let word = words.firstIndex(of: token) else { return [] }
        let others: [Int]
        if self[word - 1]?.keyword == "case" {
            let branches = (word + 1..<words.count).prefix { !["end", "case"].contains(self[$0]?.keyword) }
            others = branches.filter { self[$0 - 1]?.keyword == "when" && self[$0 + 1]?.keyword == "then" }
        } else if self[word - 1]?.text == "(", ["coalesce", "ifnull"].contains(self[word - 2]?.keyword) {
            others = listed(after: word + 1)
        } else if let keyword = (word + 1...word + 2).first(where: { self[$0]?.keyword == "in" }) {
            others = keyword == word + 1 || self[word + 1]?.keyword == "not" ? listed(after: keyword + 1) : []
        } else {
            others = [comparedWord(after: word) ?? comparedWord(before: word)].compactMap(\.self)
        }
        return others.map { words[$0] }
    }

    /// Whether a token is tested against a number, or a string that spells no array or object.
    func isComparedWithScalar(_ token: Int) -> Bool {
        guard let other = words.firstIndex(of: token).flatMap(comparedWord(after:)).flatMap({ self[$0]?.text }) else {
            return false
        }
        return other.first?.isNumber == true
            || (other.hasPrefix("'") && !["[", "{", "'"].contains(other.dropFirst().first))
    }

    /// Whether a token stands alone where SQL wants true or false, or counts those.
    func isUsedAsTruth(_ token: Int) -> Bool {
        guard let word = words.firstIndex(of: token), endsTest(at: word + 1) else { return false }
        let before = word - 1 - (0..<word).reversed().prefix { self[$0]?.text == "(" }.count
        return ["where", "having", "when", "and", "or"].contains(self[before]?.keyword)
            || (self[before]?.keyword == "not" && self[before - 1]?.keyword != "is")
            || (before < word - 1 && ["iif", "sum", "total", "avg", "mean"].contains(self[before]?.keyword))
    }

    /// The comparison after a word, made of signs and any of these keywords, and the word that follows it.
    func comparison(after word: Int, orKeywords keywords: [String] = []) -> (operator: String, other: Int)? {
        let marks = (1...2).compactMap { self[word + $0]?.text.lowercased() }.prefix(
            while: (["=", "!", "<", ">"] + keywords).contains)
        guard !marks.isEmpty, self[word + marks.count + 1] != nil else { return nil }
        return (marks.joined(), word + marks.count + 1)
    }

    /// The word after `=`, `!=`, `<>`, `is` or `is not`, if it ends the test.
    private func comparedWord(after word: Int) -> Int? {
        guard let (comparison, other) = comparison(after: word, orKeywords: ["is", "not"]),
            ["=", "==", "!=", "<>", "is", "isnot"].contains(comparison), isValue(at: other), endsTest(at: other + 1)
        else { return nil }
        return other
    }

    private func comparedWord(before word: Int) -> Int? {
        [word - 3, word - 2].first { other in
            let startsTest = self[other - 1]?.keyword != nil || ["(", ","].contains(self[other - 1]?.text)
            return startsTest && isValue(at: other) && comparedWord(after: other) == word
        }
    }

    /// The words of a list such as `(a, b)`, from its bracket or a comma on; none if any item is more than a word.
    private func listed(after mark: Int) -> [Int] {
        let items = stride(from: mark + 1, to: words.count, by: 2).prefix {
            ["(", ","].contains(self[$0 - 1]?.text) && isValue(at: $0)
        }
        return items.last.flatMap { self[$0 + 1]?.text } == ")" ? items : []
    }

    /// Whether a word can be a value by itself: a name, a number, a string or a `?`.
    private func isValue(at word: Int) -> Bool {
        guard let token = self[word], !["case", "select", "not"].contains(token.keyword) else { return false }
        return token.text == "?" || token.text.count > 1 || token.text.allSatisfy { $0.isLetter || $0.isNumber }
    }

    private func endsTest(at word: Int) -> Bool {
        guard let token = self[word] else { return true }
        return token.keyword.map { !["in", "is", "not", "like", "glob", "regexp", "between", "collate"].contains($0) }
            ?? [")", ",", ";"].contains(token.text)
    }
}
