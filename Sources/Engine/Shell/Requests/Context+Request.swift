import Endpoints
import Essentials
import Language
import ModuleKit
import Networking
import Platform
import Rendering
import Text

extension Context {
    func makeFetcher() -> Fetcher { Fetcher(host: host, settings: settings, reporter: reporter) }

    /// Runs a module's command, or `get`.
    func request(_ call: Call) async throws {
        guard let route = try route(of: call) else { return }
        var warned: Set<String> = []
        let inquiry = try inquiry(for: call, route: route, row: nil, warned: &warned)
        guard try clearToSend([inquiry]) else { return replace(with: .unsent) }
        try await fetch(Pager(inquiry), wanted: inquiry.wanted, addingTo: nil)
    }

    func route(of call: Call) throws -> Route? {
        let need: Route.Keys = settings.isDryRun ? .optional : host.network.recording == nil ? .required : .placeholder
        return try call.request.map { try session.route(to: $0.module, command: $0.command, keys: need) }
    }

    func inquiry(for call: Call, route: Route, row: (any Model)?, warned: inout Set<String>) throws -> Inquiry {
        var own = settings
        for use in call.options where use.option.scope == .request {
            try use.apply(to: &own) { try expand($0, row: row) }
        }
        let address = route.module == nil ? call.bindings.first { $0.name == "url" }?.words.first?.span : nil
        let operands = try Operands(call, today: session.today) {
            $0.span == address ? try expandAddress($0, row: row) : try expand($0, row: row)
        }
        for warning in operands.warnings where warned.insert(warning).inserted { reporter.warn(warning) }
        let body = try own.bodyFile.map {
            $0 == "-"
                ? try host.console.readAll(limit: own.maximumBody)
                : try host.file(named: $0).data(limit: own.maximumBody)
        }
        return Inquiry(operands, route: route, settings: own, body: body)
    }

    /// In a dry run, prints the requests and returns false. At the prompt, asks before any write.
    func clearToSend(_ inquiries: [Inquiry]) throws -> Bool {
        guard !settings.isDryRun else {
            try printDryRun(of: inquiries.map { (try $0.endpoint().request, $0) })
            return false
        }
        guard let first = inquiries.first, !first.route.command.route.method.isRead else { return true }
        trace.writes = true
        session.transcript.sourcedScriptWrote = true
        guard session.isInteractive else { return true }
        let request = try first.endpoint().request
        let what =
            inquiries.count == 1 ? "\(request.method)" : "\(inquiries.count) \(request.method) requests, starting with"
        if let body = request.body {
            reporter.note(
                Scrubber(request.credentials).scrub(String(decoding: body.prefix(4096), as: UTF8.self)).singleLine.cut(
                    to: 300))
        }
        let answer = try ask("Send \(what) \(request.printableURL)? [y/N] ")
        guard ["y", "yes", "ｙ", "ｙｅｓ"].contains(answer.lowercased().trimmed) else {
            throw Failure(.failure, "nothing was sent")
        }
        return true
    }

    func ask(_ question: String, echoing: Bool = true) throws -> String {
        host.console.writeError(question)
        if let answer = host.console.readLine(echoing: echoing) { return answer }
        host.console.writeError("\n")
        try Task.checkCancellation()
        return ""
    }

    func printDryRun(of requests: [(request: Request, inquiry: Inquiry?)]) throws {
        try printer.write(isPaged: false, isData: true) { sink in
            for (request, inquiry) in requests {
                let reveals = settings.showsSecrets && request.credentials.allSatisfy { !$0.secret.value.isEmpty }
                let shown = reveals ? request.authorized() : request
                let bodyFile = request.body == inquiry?.arguments.body ? inquiry?.bodyFile : nil
                try sink.line(
                    settings.printsCurl
                        ? shown.curlCommand(bodyFile: bodyFile == "-" ? nil : bodyFile) : shown.printableURL)
            }
        }
    }

    /// Fetches pages into new results, or onto the end of earlier ones.
    func fetch(_ pager: Pager, wanted: Int?, addingTo earlier: Results?) async throws {
        let fetcher = makeFetcher()
        let started = host.clock.now
        let streams = wanted != nil && isLastStage && settings.output == .jsonl
        var printed = 0
        let harvest = try await fetcher.harvest(pager, wanted: wanted) { harvest in
            if streams {
                try printer.printRows(of: Results(Array(harvest.rows[printed...])))
                if isFinal { harvest.rows = [] }
                printed = harvest.rows.count
            }
            guard let wanted, harvest.pager.hasMore else { return }
            let goal =
                harvest.pager.remaining.map { min(harvest.count + max($0, 0), wanted) }
                ?? (wanted < .max ? wanted : nil)
            let pagesLeft = ((goal ?? 0) - harvest.count) / max(harvest.count / harvest.pages, 1)
            reporter.showProgress(
                done: harvest.count, of: goal, noun: "rows", since: started,
                leastLeft: pager.inquiry.route.pacing.leastTime(for: pagesLeft))
        }
        reporter.clearStatus()
        if let failure = harvest.failure, harvest.count == 0 { throw failure }
        session.lastBody = harvest.lastBody ?? session.lastBody
        let results = Results(harvest, after: earlier)
        replace(with: .results(results))
        keepsResultsOnFailure = harvest.failure != nil
        if !streams, isLastStage || harvest.failure != nil {
            try printer.printRows(of: results, from: earlier?.rows.count ?? 0)
        }
        fetcher.noteCacheUse()
        for note in harvest.notes { reporter.note(note) }
        if var failure = harvest.failure {
            let sequel = session.isInteractive ? "; `next` goes on from there" : ""
            failure.advice = [failure.advice, "The \(harvest.count.counted("row")) before it came through\(sequel)."]
                .joinedIfAny("\n")
            throw failure
        }
        if harvest.count == 0 {
            let request = try pager.endpoint().request
            reporter.note(
                request.method == .get
                    ? "No hits for \(request.printableURL)" : "Done: \(request.method) \(request.printableURL)")
        } else if isLastStage {
            printer.noteExtent(of: results)
            if pager.inquiry.route.module == nil, results.isRecord, settings.output == .table,
                let key = results.rows.first?.json.keyOfRows
            {
                reporter.note("Add rows=\(key.asWord) to make rows of that list.")
            }
        }
    }
}
