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

    /// `date_key` may hold a key or a day; `key` and `api_key` hold a key.
    package var merelyEndsInKey: Bool {
        let name = lettersAndDigits
        return name.hasSuffix("key") && name != "key" && !Self.keyStems.contains { name.hasSuffix($0 + "key") }
    }

    /// A body is more often data, in which a bare `key` names a setting or a project.
    var namesASecretInBody: Bool {
        namesASecret && !merelyEndsInKey && !["key", "keyid", "appid"].contains(lettersAndDigits)
    }

    private static let keyStems: [String] = [
        "api", "access", "secret", "private", "auth", "subscription", "app", "application", "client", "consumer",
        "license", "user", "session",
        "master", "admin", "developer", "service", "account", "signing", "encryption",
    ]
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
