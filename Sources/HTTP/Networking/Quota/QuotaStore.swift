import Endpoints
import Essentials
import Platform
import Synchronization
import Text

/// The quotas that all the user's processes share, in a locked file each.
package final class QuotaStore: Sendable {
    /// Limits are counted for each origin, key and bucket, and apart for each profile.
    package struct Account: Hashable, Sendable {
        private let identity: String

        package init(_ request: Request, bucket: String, profile: String?) {
            let keys = request.credentials.reduce("") { $0 + "\n" + $1.secret.value }
            identity = "\(request.url.origin)\n\(bucket)\(keys)" + (profile.map { "\n" + $0 } ?? "")
        }

        var fileName: String { String(Digest.sha256(identity.utf8).prefix(32)) }
    }

    /// Each open log holds a descriptor, and `each get` may go to any number of hosts.
    private static let openLimit: Int = 8

    private let folder: File
    private let logs: Mutex<[Account: QuotaLog]> = .init([:])
    private let throttles: Mutex<[Account: Throttle]> = .init([:])

    init(folder: File) { self.folder = folder }

    /// Reads an account's state. It makes no file for one that has none.
    package func read<Result: Sendable>(_ account: Account, at now: Date, _ body: (QuotaState) -> Result) -> Result {
        guard knows(account) else { return body(QuotaState(QuotaLog(file: folder / account.fileName), at: now)) }
        return update(account, at: now, body)
    }

    func knows(_ account: Account) -> Bool {
        if logs.withLock({ $0[account] != nil }) { return true }
        guard folder.exists else { return false }
        let file = folder / account.fileName
        return file.exists || File(file.path + ".json").exists
    }

    /// `now` is asked for within the lock, so that the times of all processes stay in order.
    func update<Result: Sendable>(_ account: Account, at now: @autoclosure () -> Date, _ change: (QuotaState) -> Result)
        -> Result
    {
        logs.withLock { logs in
            if logs[account] == nil, logs.count >= Self.openLimit { logs = logs.filter { !$0.value.isStored } }
            let log = logs[account] ?? QuotaLog(file: folder / account.fileName)
            logs[account] = log
            return log.whileLocked { change(QuotaState(log, at: now())) }
        }
    }

    func withThrottle<Result: Sendable>(of account: Account, _ body: (inout Throttle) -> Result) -> Result {
        throttles.withLock { body(&$0[account, default: Throttle()]) }
    }
}
