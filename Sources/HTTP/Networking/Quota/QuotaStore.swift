import Endpoints
import Essentials
import ModuleKit
import Platform
import Synchronization

/// The quotas that all the user's processes share, in a locked file each.
package final class QuotaStore: Sendable {
    /// Limits are counted for each origin, key and bucket.
    package struct Account: Sendable {
        private let request: Request
        private let bucket: String

        package init(_ request: Request, bucket: String) {
            self.request = request
            self.bucket = bucket
        }

        var name: String {
            let parts = [request.url.origin, bucket] + request.credentials.map(\.secret.value)
            return String(Digest.sha256(parts.joined(separator: "\n").utf8).prefix(32))
        }
    }

    private let folder: File
    /// Where the folder cannot be written, as in some cron jobs, limits still hold within the process.
    private let unstored: Mutex<[String: QuotaState]> = .init([:])

    init(folder: File) { self.folder = folder }

    package func state(of account: Account, at now: Date) -> QuotaState {
        guard knows(account) else { return QuotaState() }
        return update(account) { state in
            state.forget(at: now)
            return state
        }
    }

    func knows(_ account: Account) -> Bool {
        (folder.exists && file(of: account).exists) || unstored.withLock { !$0.isEmpty && $0[account.name] != nil }
    }

    func update<Result: Sendable>(_ account: Account, _ change: (inout QuotaState) -> Result) -> Result {
        if unstored.withLock({ $0[account.name] == nil }), let result = try? updateFile(of: account, change) {
            return result
        }
        return unstored.withLock { change(&$0[account.name, default: QuotaState()]) }
    }

    private func updateFile<Result>(of account: Account, _ change: (inout QuotaState) -> Result) throws -> Result {
        try file(of: account).whileLocked { descriptor in
            let stored = try? JSONDecoder().decode(QuotaState.self, from: descriptor.readAll())
            var state = stored.flatMap { $0.version == QuotaState.currentVersion ? $0 : nil } ?? QuotaState()
            let result = change(&state)
            if state != stored { try descriptor.replaceContent(with: JSONEncoder().encode(state)) }
            return result
        }
    }

    private func file(of account: Account) -> File { folder / (account.name + ".json") }
}
