import Checker
import Endpoints
import Essentials
import JSON
import ModuleKit
import Networking
import Platform
import Registry
import Rows
import Runtime
import Text

extension Verb {
    static let quota: Verb = .init(
        name: "quota", summary: "Show what is left of each rate limit",
        notes:
            "It sends nothing. The figures are apish's own count over all your processes, or the API's from its last answer.",
        parameters: [.operand("module", .module, "Only this module", [])], traits: .staysOutOfTranscript,
        examples: ["quota", "quota github"],
        action: .configure { stage, session, _ in
            let modules =
                try stage.operands["module"].map { [try session.vocabulary.module($0)] }
                ?? session.vocabulary.modules.working
            let records = try modules.flatMap { module in
                let buckets: [Pace.Bucket?] = module.pace.buckets.isEmpty ? [nil] : module.pace.buckets
                let account = try session.accounts.account(for: module, profile: stage.settings.profile)
                return try buckets.flatMap { try standings(of: account, in: $0, session) }
            }
            return .answer(
                Batch(records: records, columns: ["module", "bucket", "limit", "remaining", "resets"]),
                shownAs: .listing)
        })

    private static func standings(of account: Account, in bucket: Pace.Bucket?, _ session: Session) throws -> [JSON] {
        let service = try session.router.service(for: account, keys: .optional).service
        let now = session.host.clock.now
        let pacing = try session.router.pacing(of: account, bucket: bucket, hasKey: !service.credentials.isEmpty)
        let ledger = QuotaStore.Account(service.request(.get, ""), bucket: pacing.bucket, profile: account.profile)
        func record(_ limit: String, remaining: Int, until end: Date?) -> JSON {
            [
                "module": JSON(account.module.name), "bucket": JSON(pacing.bucket), "limit": JSON(limit),
                "remaining": JSON(remaining),
                "resets": JSON(end.map { "in " + $0.timeIntervalSince(now).spokenDuration }),
            ]
        }
        return session.host.network.quotas.read(ledger, at: now) { state in
            let reported = state.allowance.map {
                record(
                    "\($0.limit.map(String.init) ?? "?"), says the API", remaining: max($0.remaining, 0),
                    until: $0.reset)
            }
            let counted = state.rates(inForceFor: pacing).map { rate in
                let standing = state.standing(rate)
                return record(rate.description, remaining: standing.remaining, until: standing.freed)
            }
            let pause = state.quietUntil.map { record("a pause, says the API", remaining: 0, until: $0) }
            return ([reported] + counted + [pause]).compactMap(\.self)
        }
    }
}
