import Endpoints
import Essentials
import JSON
import ModuleKit
import Networking
import Platform
import Text

extension Verb {
    static let quota: Verb = .init(
        name: "quota", summary: "Show what is left of each rate limit",
        notes:
            "It sends nothing. The figures are apish's own count over all your processes, "
            + "or the API's from its last answer.",
        parameters: [.operand("module", .module, "Only this module", [])], traits: .staysOutOfTranscript,
        examples: ["quota", "quota github"],
        action: .run { operands, context in
            let modules =
                try operands["module"].map { [try context.module($0)] } ?? context.session.registry.workingModules
            let rows = try modules.flatMap { module in
                let buckets: [Pace.Bucket?] = module.pace.buckets.isEmpty ? [nil] : module.pace.buckets
                return try buckets.flatMap { try standings(of: module, in: $0, context.session) }
            }
            try context.list(Results(records: rows, columns: ["module", "bucket", "limit", "remaining", "resets"]))
        })

    private static func standings(of module: Module, in bucket: Pace.Bucket?, _ session: Session) throws -> [JSON] {
        let service = try session.service(for: module, keys: .optional)
        let now = session.host.clock.now
        let pacing = try session.pacing(of: module, bucket: bucket, hasKey: !service.credentials.isEmpty)
        let state = session.host.network.quotas.state(
            of: QuotaStore.Account(service.request(.get, ""), bucket: pacing.bucket), at: now)
        var lines = state.rates(inForceFor: pacing).map { rate in
            let standing = state.standing(rate, at: now)
            return (limit: rate.description, remaining: standing.remaining, end: standing.freed)
        }
        if let allowance = state.allowance {
            lines.insert(
                (
                    "\(allowance.limit.map(String.init) ?? "?"), says the API", max(allowance.remaining, 0),
                    allowance.reset
                ), at: 0)
        }
        if let end = state.quietUntil { lines.append(("a pause, says the API", 0, end)) }
        return lines.map { limit, remaining, end in
            [
                "module": JSON(module.name), "bucket": JSON(pacing.bucket), "limit": JSON(limit),
                "remaining": JSON(remaining),
                "resets": JSON(end.map { "in " + $0.timeIntervalSince(now).spokenDuration }),
            ]
        }
    }
}
