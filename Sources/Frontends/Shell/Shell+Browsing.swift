import Checker
import Endpoints
import Essentials
import Failures
import Formats
import Guide
import Language
import ModuleKit
import Registry
import Rows
import Runtime
import Verbs

/// What the browser asks of the session. All of it is lines, which the usual runner runs.
extension Shell {
    /// The rows that a line gave, if it succeeded and gave any, and what it said.
    package typealias Reply = (rows: Batch?, message: String?)

    package var results: Batch? { session.workspace.results }

    /// Whether a line has asked for the browser since the last call.
    package func takeWishToBrowse() -> Bool { session.takeWishToBrowse() }

    /// Runs stages over some rows, apart from the session. Only verbs that send and write nothing are run.
    package func preview(_ typed: String, over rows: Batch) async -> (line: String, reply: Reply) {
        let line = session.correction(of: typed) ?? typed
        let calls = session.vocabulary.script(line).flatMap(\.line.stages).compactMap {
            try? Call($0, vocabulary: session.vocabulary)
        }
        guard
            calls.allSatisfy({
                $0.has(.openToAssistants) && !$0.isRequest && !$0.has(.takesRequest) && $0.name != "next"
                    && !session.vocabulary.ownNames.contains($0.name)
            })
        else {
            return (line, (nil, "That stage reaches outside, so it runs only at the prompt."))
        }
        return (line, await runApart(line, over: rows, isDry: true))
    }

    package func open(row number: Int, of rows: Batch) async -> String? {
        await runApart("open \(number)", over: rows, isDry: false).message
    }

    /// Runs a line in the session, as if it had been typed, and gives the results after it.
    package func runQuietly(_ line: String) async -> Reply {
        let quiet = QuietFrontend(console: nil)
        let status = await session.run(line, facing: quiet).status
        return (status == .success ? results : nil, quiet.message)
    }

    /// The line that fetches an address: through the module that the rows came from, and so with its key, if it is on its origin.
    package func line(fetching address: URL) -> String {
        let name = results?.provenance.origin?.prefix { $0 != " " } ?? ""
        let module = try? session.vocabulary.module(named: String(name))
        let base = module.flatMap {
            try? session.router.route(to: $0, command: .api(of: $0), profile: profile, keys: .placeholder).service.base
        }
        return (base?.origin == address.origin ? name + " api " : "get ") + address.absoluteString.asWord
    }

    private func runApart(_ line: String, over rows: Batch, isDry: Bool) async -> Reply {
        var settings = session.settings
        settings.printsURL = settings.printsURL || isDry
        settings.output = .table
        let quiet = QuietFrontend(console: isDry ? nil : session.console)
        let apart = Session(host: session.host, settings: settings, verbs: Verb.groups, frontend: quiet)
        apart.workspace.shareVariables(of: session.workspace)
        apart.workspace.results = rows
        let status = await apart.run(line, from: .prompt, isWholeSession: true).status
        return (status == .success ? quiet.printed : nil, quiet.message)
    }
}
