import Platform

/// Stands for a value in a recording: a replay can tell whether it has the same one, and a reader does not see it.
struct SaltedHash {
    /// The salt, a colon, and the SHA-256 of the salt and the value.
    let text: String

    init(text: String) { self.text = text }

    init(of value: String, salt: String = String(UInt64.random(in: .min ... .max), radix: 16)) {
        text = salt + ":" + Digest.sha256((salt + value).utf8)
    }

    func matches(_ value: String) -> Bool {
        SaltedHash(of: value, salt: String(text.prefix { $0 != ":" })).text == text
    }
}
