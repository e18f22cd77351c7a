import Checker

/// The planned lines of a command of the user's own, or of the test of `--until`.
package struct Procedure: Sendable {
    let lines: [LinePlan]
    let origin: Origin

    /// Whether some line may change something at an API.
    var writes: Bool { lines.flatMap(\.steps).contains(where: \.writes) }
}

extension Step {
    var writes: Bool {
        if case .call(let procedure) = action { return procedure.writes }
        return (call.isRequest && !call.onlyReads) || inner.contains(where: \.writes)
    }
}

extension Verb.Action {
    var holdsPlan: Bool {
        switch self {
        case .call, .poll: true
        default: false
        }
    }
}
