import Checker
import Failures

/// What a line can do outside the program.
package enum Effect: Sendable {
    case sendRead, sendWrite, readFile, writeFile, startProgram
}

/// Which effects are allowed. They follow from how apish was started, and a line can only narrow them.
package struct Permissions: Sendable {
    /// Whether no request is sent.
    package let isDryRun: Bool
    /// Whether nothing outside is changed, as under `--dry-writes` and in any dry run.
    package let changesNothing: Bool
    /// The effects that an assistant may not have. The planner refuses them first; this catches a wrongly declared verb.
    private let forbidden: [Effect]

    init(launch: Settings, line: Settings) {
        isDryRun = launch.isDryRun || line.isDryRun
        changesNothing = isDryRun || launch.skipsWrites || line.skipsWrites
        forbidden =
            launch.servesAssistants
            ? [.readFile, .writeFile, .startProgram] + (launch.allowsWrites ? [] : [.sendWrite]) : []
    }

    func require(_ effect: Effect) throws {
        guard !forbidden.contains(effect) else { throw Failure(UsageProblem.closedToAssistants("what this line does")) }
        switch effect {
        case .readFile: break
        case .sendRead: if isDryRun { throw Stop.skipped }
        case .sendWrite, .writeFile, .startProgram: if changesNothing { throw Stop.skipped }
        }
    }
}
