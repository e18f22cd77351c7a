import Checker
import Endpoints
import Failures
import ModuleKit
import Networking
import Platform
import Registry
import Rows
import Text

/// Makes one line's calls into requests, and their answers into rows.
package final class Requester {
    /// Where the line's requests stand, which decides what is said and kept.
    struct Place {
        let isOnlyStage: Bool
        let isOnFinalLine: Bool
    }

    /// The rows that came before a request failed or was interrupted.
    struct RowsSoFar {
        /// `nil` if there were too many to keep.
        let results: Batch?
        let count: Int
        let canGoOn: Bool
    }

    let effects: Effects
    var expander: Expander
    let place: Place
    var rowsSoFar: RowsSoFar?
    /// The first failure that the line carried on after.
    var toleratedStatus: ExitStatus?
    private let router: Router
    /// Reports a failure that does not end the line.
    let report: (Failure) -> Void

    init(effects: Effects, router: Router, expander: Expander, place: Place, report: @escaping (Failure) -> Void) {
        self.effects = effects
        self.router = router
        self.expander = expander
        self.place = place
        self.report = report
    }

    var notices: Notices { effects.notices }
    var settings: Settings { effects.settings }

    /// Runs a module's command, or a verb such as `get`. Nothing is sent until the rows are asked for.
    func rows(of step: Step) throws -> Output {
        let prepared = try prepare(step.call, operands: step.operands, row: nil)
        if step.call.name == "curl" {
            notices.noteAtPrompt("→ " + (try prepared.endpoint(for: prepared.makePager()).request.asLine))
        }
        try clearToSend([prepared])
        return .rows(RowStream(RequestRows(prepared, requester: self)))
    }

    /// Fetches the page after the current results. It takes the module's key as that is now.
    package func nextPage() async throws -> Output {
        switch try expander.memory.stored().newest.provenance.continuation {
        case .reshaped(let verb): throw Failure(RowProblem.cannotContinue(after: verb))
        case .renamed: throw Failure(RowProblem.cannotContinue(after: "fields"))
        case .pages(let bookmark as Bookmark): return .morePages(try await page(at: bookmark))
        case .none, .pages:
            notices.note("There are no more pages.")
            return .morePages(nil)
        }
    }

    private func page(at bookmark: Bookmark) async throws -> Batch? {
        let asked = bookmark.question
        let route = try route(
            to: asked.module, command: asked.command, arguments: asked.arguments, profile: asked.profile)
        let prepared = PreparedCall(route: route, arguments: asked.arguments, options: asked.options)
        if bookmark.spareRows.isEmpty {
            try clearToSend([prepared], at: bookmark.pager)
        } else {
            try effects.require(.sendRead)
        }
        let reader = PageReader(prepared, from: bookmark, fetcher: effects.fetcher)
        let page = try await reader.nextBatch()
        effects.shared.lastBody = reader.lastBody ?? effects.shared.lastBody
        return page
    }

    /// Those of the calls that change something.
    func writes(among calls: [PreparedCall]) throws -> [PreparedCall] {
        try calls.filter { try !$0.onlyReads && !$0.endpoint(for: $0.makePager()).request.isRead }
    }

    /// In a dry run, throws ``DryRun`` with the requests that it holds back. At the prompt, asks before any write.
    func clearToSend(_ calls: [PreparedCall], at pager: Pager? = nil) throws {
        func request(of call: PreparedCall) throws -> Request {
            try call.endpoint(for: pager ?? call.makePager()).request
        }
        let writes = try writes(among: calls)
        let heldBack = !writes.isEmpty || calls.contains { $0.options.download != nil }
        if effects.permissions.isDryRun || (effects.permissions.changesNothing && heldBack) {
            throw DryRun(lines: try calls.map { effects.dryRunLine(for: try request(of: $0), of: $0) })
        }
        guard let first = writes.first else { return }
        try effects.require(.sendWrite)
        if let profile = first.route.chosenProfile, let account = first.route.account, account.profile == nil {
            notices.warn(RunProblem.profileLacksModule(profile: profile, module: account.module.name))
        }
        effects.noteLastingChange()
        if notices.isAtPrompt { try confirm(request(of: first), count: writes.count) }
    }

    func route(to module: Module?, command: Command, arguments: Arguments, profile: String?) throws -> Route {
        let isReplay = effects.host.network.recording != nil
        let need: Route.KeyNeed = effects.permissions.isDryRun ? .optional : isReplay ? .placeholder : .required
        let path = command.form == .direct ? arguments["path"] : nil
        return try router.route(to: module, command: command, path: path, profile: profile, keys: need)
    }

    private func confirm(_ request: Request, count: Int) throws {
        if let start = request.withBodySecretsHidden().request.bodyText(limit: 4096) {
            notices.reporter.note(Scrubber(request.credentials).scrub(start).singleLine.cut(to: 300))
        }
        let what = count == 1 ? "\(request.method)" : "\(count) \(request.method) requests, starting with"
        let answer = try effects.console?.ask("Send \(what) \(request.printableURL)? [y/N] ", echoing: true)
        guard ["y", "yes", "ｙ", "ｙｅｓ"].contains(answer?.trimmed.lowercased()) else {
            throw Failure(RequestProblem.notConfirmed)
        }
    }
}
