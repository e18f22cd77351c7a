import Text

extension String {
    /// Whether a header or parameter of this name holds a key: `Authorization`, `Cookie`, `api_key`, `X-Auth-Token`.
    package var namesASecret: Bool {
        let name = utf8.filter(\.isLetterOrDigit).map(\.lowercased)
        func ends(in word: String, before skipped: Int = 0) -> Bool {
            name.dropLast(skipped).suffix(word.utf8.count).elementsEqual(word.utf8)
        }
        guard let ending = Self.keyEndings.first(where: { ends(in: $0) }) else {
            return Self.keyNames.contains { $0.utf8.count == name.count && ends(in: $0) }
        }
        // These name a position in a list or a column, not a right of access.
        return !Self.innocentStems.contains { ends(in: $0, before: ending.utf8.count) }
    }

    private static let keyNames: [String] = [
        "authorization", "proxyauthorization", "cookie", "keyid", "appid", "auth", "passwd",
    ]
    private static let keyEndings: [String] = ["key", "token", "secret", "password"]
    private static let innocentStems: [String] = [
        "page", "paging", "pagination", "next", "continuation", "cursor", "sync", "start", "sort", "order", "partition",
        "idempotency", "lookup", "project", "issue", "object",
        // Words that only end in "key": monkey, turkey, hockey.
        "mon", "tur", "hoc",
    ]

}
