import Checker
import Failures
import Rows
import Runtime

extension Verb {
    static let browse: Verb = .init(
        name: "browse", summary: "Look through the results on the whole screen",
        notes:
            "Ctrl-O does the same. What you do there stands at the prompt as a line when you leave. `help keys` lists the shortcuts.",
        traits: .needsTerminal, examples: ["nyt top | browse"],
        action: .reachOut { stage, effects in
            _ = try await stage.input.all(.anyRows)
            guard effects.hasScreen else { throw Failure(VerbProblem.needsTerminal("browse")) }
            effects.openBrowserAfterLine()
            return .nothing
        })
}
