import Endpoints
import Foundation
import ModuleKit
import Platform
import Synchronization

/// The ledgers of all the user's processes: a locked file each.
package final class Ledgers: Sendable {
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
    private let unstored: Mutex<[String: Ledger]> = Mutex([:])

    init(folder: File) { self.folder = folder }

    package func ledger(of account: Account, at now: Date) -> Ledger {
        guard knows(account) else { return Ledger() }
        return update(account) { ledger in
            ledger.forget(at: now)
            return ledger
        }
    }

    func knows(_ account: Account) -> Bool {
        (folder.exists && file(of: account).exists) || unstored.withLock { !$0.isEmpty && $0[account.name] != nil }
    }

    func update<Result: Sendable>(_ account: Account, _ change: (inout Ledger) -> Result) -> Result {
        if unstored.withLock({ $0[account.name] == nil }), let result = try? updateFile(of: account, change) {
            return result
        }
        return unstored.withLock { change(&$0[account.name, default: Ledger()]) }
    }

    private func updateFile<Result>(of account: Account, _ change: (inout Ledger) -> Result) throws -> Result {
        try file(of: account).whileLocked { descriptor in
            let stored = try? JSONDecoder().decode(Ledger.self, from: descriptor.readAll())
            var ledger = stored.flatMap { $0.version == Ledger.currentVersion ? $0 : nil } ?? Ledger()
            let result = change(&ledger)
            if ledger != stored { try descriptor.replaceContent(with: JSONEncoder().encode(ledger)) }
            return result
        }
    }

    private func file(of account: Account) -> File { folder / (account.name + ".json") }
}
