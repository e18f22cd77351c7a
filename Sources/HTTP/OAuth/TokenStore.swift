import Endpoints
import Failures
import JSON
import Platform
import Text

/// `tokens.json`, which only the user can read: `{"version": 1, "accounts": {ACCOUNT: GRANT}}`.
///
/// An account is `MODULE` or `PROFILE/MODULE`. A client that has its token from variables adds ` client` to that.
package struct TokenStore: Sendable {
    private static let version: Int = 1
    private static let largestGrant: Int = 64 << 10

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
    package func set(_ grant: Grant?, named name: String, in room: AtomicFileWriter? = nil) throws {
        var grants = try all()
        grants[name] = grant
        let accounts = JSON(object: grants.sorted { $0.key < $1.key }.map { ($0, $1.stored) })
        let content: JSON = ["version": JSON(Self.version), "accounts": accounts]
        let writer = try room ?? AtomicFileWriter(for: file, isPrivate: true)
        try writer.descriptor.write(Array((content.description + "\n").utf8))
        try writer.giveBackUnusedRoom()
        try writer.commit()
    }

    /// Takes the room on the disk for the store with a new grant in it.
    func reserveRoom() throws -> AtomicFileWriter {
        let writer = try AtomicFileWriter(for: file, isPrivate: true)
        try writer.reserve((file.size ?? 0) + Self.largestGrant)
        return writer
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
