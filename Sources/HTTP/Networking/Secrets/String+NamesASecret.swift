import Text

extension String {
    /// Whether a header or parameter of this name holds a key: `Authorization`, `Cookie`, `api_key`, `X-Auth-Token`.
    package var namesASecret: Bool {
        let name = lettersAndDigits
        guard let ending = Self.keyEndings.first(where: { name.hasSuffix($0) }) else {
            return Self.keyNames.contains(name)
        }
        // These name a position in a list or a column, not a right of access.
        return !Self.innocentStems.contains { name.hasSuffix($0 + ending) }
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
