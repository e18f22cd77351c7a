import Checker
import Failures
import Language

/// One stage, checked and ready to run. What its verb has worked out from the words is in its action.
package struct Step: Sendable {
    package let call: Call
    let action: Verb.Action
    /// Its values, if they are the same whenever it runs.
    let operands: Operands?
    /// The step that `each` or `sync` holds, if it is one of those.
    let inner: [Step]
}

struct LinePlan {
    let line: Line
    let steps: [Step]
}

/// What the check of a script leaves for its run.
struct ScriptPlan {
    struct Mistake {
        var failure: Failure
        let line: Line
        let origin: Origin
    }

    var lines: [LinePlan] = []
    var mistakes: [Mistake] = []
    /// Whether the plan ends at a line whose effect on the names cannot be known until it has run.
    var isSuspended: Bool = false
    /// Whether a line has `back`, so that earlier results must be kept.
    var usesBack: Bool = false
}
