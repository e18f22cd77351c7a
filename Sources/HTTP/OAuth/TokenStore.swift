import Endpoints
import Failures
import JSON
import Platform
import Text

/// `tokens.json`, which only the user can read.
package struct TokenStore: Sendable {
    private static let version: Int = 1

    package let file: File

    package init(folder: File) { file = folder / "tokens.json" }

    package func grant(named name: String) throws -> Grant? { try all()[name] }

    package var everyToken: [Secret] {
        ((try? all()) ?? [:]).flatMap { name, grant in
            [grant.accessToken, grant.refreshToken, grant.clientSecret].compactMap {
                $0.map { Secret($0, name: name.asVariable + "_TOKEN") }
            }
        }
    }

    /// Runs `body` while no other task or process changes the store. The lock is the folder's, so nobody can delete it.
    package nonisolated(nonsending) func whileLocked<Result>(_ body: nonisolated(nonsending) () async throws -> Result)
        async throws -> Result
    {
        try file.folder.createFolder()
        return try await file.folder.whileHoldingLock(body)
    }

    /// Stores a grant, or with `nil` removes it. The caller holds the lock.
    package func set(_ grant: Grant?, named name: String) throws {
        var grants = try all()
        grants[name] = grant
        let accounts = JSON(object: grants.sorted { $0.key < $1.key }.map { ($0, $1.stored) })
        let content: JSON = ["version": JSON(Self.version), "accounts": accounts]
        try file.replace(isPrivate: true) { try $0.line(content.description) }
    }

    /// A file that cannot be read is an error, so that it is never overwritten.
    private func all() throws -> [String: Grant] {
        guard file.exists else { return [:] }
        let json = (try? JSON(parsing: file.data())) ?? .null
        let grants = json["accounts"].members.compactMap { name, json in Grant(stored: json).map { (name, $0) } }
        guard json["version"].int == Self.version, grants.count == json["accounts"].members.count else {
            throw Failure(SystemProblem.damagedStore(path: file.path))
        }
        return Dictionary(grants) { _, last in last }
    }
}
