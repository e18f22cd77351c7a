import Checker
import Endpoints
import Essentials
import Failures
import Formats
import Rows

/// Where each sort of output goes.
extension LineRunner {
    private var frontend: any Frontend { session.frontend }

    /// Hands a stage's output to the next, or prints it if there is none. Returns whether the line goes on.
    func deliver(_ output: Output, to next: Call?) async throws -> Bool {
        switch output {
        case .rows(let stream):
            input.pass(stream, isNew: true)
            if next == nil { try await printResults() }
        case .passedOn(let stream):
            input.pass(stream, isNew: false)
        case .sameRows:
            if next == nil { try await printResults() }
        case .morePages(let page):
            try await add(page, isPrinted: next == nil)
        case .answer(let answer, let presentation):
            try await input.settle(keeping: input.keepsRows)
            guard next != nil else { return try await printAnswer(answer, as: presentation) }
            memory.replace(with: answer)
        case .text(let text):
            try await deliver(text, to: next)
        case .endOfLine(let results):
            try await input.settle(keeping: false)
            memory.replace(with: results)
            if next == nil, settings.output != .table { try await printResults() }
            return false
        case .nothing:
            break
        }
        return true
    }

    /// Text in the middle of a line.
    func showAside(_ text: TextOutput) async throws {
        try await frontend.show(text, settings: settings, asAside: settings.output != .table)
    }

    /// Keeps and shows what a failed request still brought: the rows of its earlier pages, or under `-o raw` its body.
    func salvage(after failure: Failure) async -> Failure {
        let rowsSoFar = fetching?.interruptedRequest
        if settings.output == .raw {
            let body = (failure.problem as? RequestProblem)?.response?.body
            if let body = body ?? (rowsSoFar == nil ? nil : session.lastBody) {
                session.lastBody = body
                try? await frontend.show(.bytes(body), settings: settings, asAside: false)
            }
        }
        guard let rowsSoFar else { return failure }
        if var results = rowsSoFar.results {
            results.isLast = true
            memory.replace(with: results)
            // The failure already says that rows are missing.
            results.shortfall = nil
            if !hasPrintedRows, settings.output != .raw {
                try? frontend.makePrinter(.numbered(from: 1), settings: settings).add(results)
            }
        }
        return failure.within(.afterRows(rowsSoFar.count, canGoOn: frontend.isInteractive && rowsSoFar.canGoOn))
    }

    private func deliver(_ given: TextOutput, to next: Call?) async throws {
        var text = given
        if case .rows(let stream, .raw) = given { text = .bytes(try await lastBody(after: stream).body) }
        guard let next else { return try await frontend.show(text, settings: settings, asAside: false) }
        guard next.isProgram || next.has(.takesText) else { return try await showAside(text) }
        input.text = try await frontend.bytes(of: text, settings: settings)
    }

    private func printResults() async throws {
        input.keepsRows = !isFinal
        try await print(input.peek(needsAll: false), as: .numbered(from: 1))
    }

    private func printAnswer(_ answer: Results, as presentation: Presentation) async throws -> Bool {
        try await print(RowStream(answer), as: presentation)
        return true
    }

    /// Adds the page of `next` to the results. With no page, a machine format still prints an empty list.
    private func add(_ page: Results?, isPrinted: Bool) async throws {
        var stored = try memory.stored()
        let firstNumber = stored.count + 1
        var shown = page ?? stored.newest
        if let page {
            shown.ownColumns = stored.append(page)
            memory.replace(with: .results(stored))
        } else {
            shown.ownColumns = stored.joined.columns
            shown.rows = []
            shown.isRecord = false
        }
        guard isPrinted, page != nil || ![.table, .raw].contains(settings.output) else { return }
        try await print(RowStream(shown), as: .numbered(from: firstNumber))
    }

    private func print(_ stream: RowStream, as presentation: Presentation) async throws {
        guard settings.output != .raw || presentation == .value else { return try await printLastBody(after: stream) }
        let printer = frontend.makePrinter(presentation, settings: settings)
        do {
            while let page = try await stream.next() { try printer.add(page) }
        } catch {
            hasPrintedRows = printer.abandon()
            if !Task.isCancelled { try? await stream.stop() }
            throw error
        }
    }

    private func printLastBody(after stream: RowStream) async throws {
        let (body, last) = try await lastBody(after: stream)
        try await frontend.show(.bytes(body), settings: settings, asAside: false)
        if let shortfall = last.shortfall, last.hasMorePages, !shortfall.isByLimit {
            notices.sayAfterOutput("this is \(shortfall.extent); `next` fetches more", isWarning: true)
        }
    }

    private func lastBody(after stream: RowStream) async throws -> (body: Data, page: Results) {
        let last = try await stream.scan()
        guard let body = session.lastBody else { throw Failure(RowProblem.noResponseYet) }
        if fetching == nil, !memory.trace.readsResults {
            notices.warn("-o raw prints the last response, which these rows did not come from")
        }
        return (body, last)
    }
}
