import Checker
import Endpoints
import Essentials
import Failures
import Language
import ModuleKit
import Networking
import Platform
import Registry
import Rows
import Text

/// Makes a line's calls into requests, and their answers into rows.
package struct Requester {
    let line: LineRunner

    private var session: Session { line.session }
    private var gate: Gate { line.gate }

    var fetching: LineFetching {
        let fetching = line.fetching ?? LineFetching(Fetcher(line: line))
        line.fetching = fetching
        return fetching
    }

    /// Runs a module's command, or a verb such as `get`. Nothing is sent until the rows are asked for.
    func rows(of call: Call) throws -> Output {
        let prepared = try prepare(call, row: nil, warn: line.notices.warn)
        try clearToSend([prepared])
        return .rows(RowStream(RequestRows(prepared, line: line, fetching: fetching)))
    }

    /// Fetches the page after the current results. It takes the module's key as that is now.
    package func nextPage() async throws -> Output {
        switch try line.memory.stored().newest.continuation {
        case .reshaped(let verb):
            throw Failure(RowProblem.cannotContinue(after: verb))
        case .renamed:
            throw Failure(RowProblem.cannotContinue(after: "fields"))
        case .pages(let bookmark as Bookmark):
            let asked = bookmark.question
            let route = try route(
                to: asked.module, command: asked.command, arguments: asked.arguments, profile: asked.profile)
            let prepared = PreparedCall(route: route, arguments: asked.arguments, options: asked.options)
            if bookmark.spareRows.isEmpty {
                try clearToSend([prepared], at: bookmark.pager)
            } else {
                try gate.require(.sendRead)
            }
            let reader = PageReader(prepared, from: bookmark, fetcher: fetching.fetcher)
            let page = try await reader.nextPage()
            session.lastBody = reader.lastBody ?? session.lastBody
            return .morePages(page)
        case .none, .pages:
            line.notices.note("There are no more pages.")
            return .morePages(nil)
        }
    }

    /// Loads what is no command's, such as a picture. No module's key goes with it.
    package func load<Value>(_ url: URL, headers: Headers = [:], parse: @escaping @Sendable (Response) throws -> Value)
        async throws -> Value
    {
        var request = Request(url: url, headers: ["User-Agent": "apish/\(session.host.version)"])
        request.headers.merge(headers)
        request.extractInlineCredentials()
        if gate.permissions.isDryRun { throw DryRun(lines: [dryRunLine(for: request, of: nil)]) }
        return try await fetching.fetcher.load(Endpoint(request, parse: parse), for: nil).value
    }

    /// In a dry run, throws ``DryRun`` with the requests. At the prompt, asks before any write.
    func clearToSend(_ calls: [PreparedCall], at pager: Pager? = nil) throws {
        func request(of call: PreparedCall) throws -> Request {
            try call.endpoint(for: pager ?? call.makePager()).request
        }
        guard !gate.permissions.isDryRun else {
            throw DryRun(lines: try calls.map { dryRunLine(for: try request(of: $0), of: $0) })
        }
        let writes = try calls.filter { try !$0.onlyReads && !request(of: $0).isRead }
        guard let first = writes.first else { return }
        try gate.require(.sendWrite)
        if let profile = first.route.chosenProfile, let account = first.route.account, account.profile == nil {
            line.notices.warn(
                "the profile \(profile) does not name \(account.module.name), so this write goes to its usual address")
        }
        gate.noteLastingChange()
        if session.isInteractive { try confirm(request(of: first), count: writes.count) }
    }

    func route(to module: Module?, command: Command, arguments: Arguments, profile: String?) throws -> Route {
        let isReplay = session.host.network.recording != nil
        let need: Route.KeyNeed = gate.permissions.isDryRun ? .optional : isReplay ? .placeholder : .required
        let path = command.form == .direct ? arguments["path"] : nil
        return try session.router.route(to: module, command: command, path: path, profile: profile, keys: need)
    }

    private func confirm(_ request: Request, count: Int) throws {
        if let start = request.bodyText(limit: 4096) {
            line.notices.reporter.note(Scrubber(request.credentials).scrub(start).singleLine.cut(to: 300))
        }
        let what = count == 1 ? "\(request.method)" : "\(count) \(request.method) requests, starting with"
        let answer = try session.frontend.console?.ask("Send \(what) \(request.printableURL)? [y/N] ", echoing: true)
        guard ["y", "yes", "ｙ", "ｙｅｓ"].contains(answer?.trimmed.lowercased()) else {
            throw Failure(RequestProblem.notConfirmed)
        }
    }

    private func dryRunLine(for request: Request, of call: PreparedCall?) -> String {
        let reveals =
            line.settings.showsSecrets && call?.route.signIn == nil
            && request.credentials.allSatisfy { !$0.secret.value.isEmpty }
        let shown = reveals ? request.authorized() : request
        guard line.settings.printsCurl else { return shown.printableURL }
        let bodyFile = request.body == call?.arguments.body ? call?.options.bodyFile : nil
        return shown.curlCommand(
            bodyFile: bodyFile == "-" ? nil : bodyFile, savingTo: call?.options.download,
            connection: fetching.fetcher.connection(for: call?.route.account))
    }
}

/// Ends a stage in a dry run, with the requests that it would have sent.
package struct DryRun: Error {
    let lines: [String]
    /// Whether the lines below cannot even be checked without the answer.
    package var endsScript: Bool = false
}
