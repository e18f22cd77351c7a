import Checker
import Endpoints
import Essentials
import Failures
import Formats
import Networking
import Rows

/// Where each sort of output goes: to the next stage, or after the last to the front end.
final class Outlet {
    private let frontend: any Frontend
    private let settings: Settings
    private let memory: Memory
    private let input: Input
    private let effects: Effects
    /// Whether nothing runs after this line, so that what it prints need not be kept.
    private let isFinal: Bool
    /// Whether the last stage had printed rows when the line failed.
    private var hasPrintedRows: Bool = false

    init(frontend: any Frontend, settings: Settings, memory: Memory, input: Input, effects: Effects, isFinal: Bool) {
        self.frontend = frontend
        self.settings = settings
        self.memory = memory
        self.input = input
        self.effects = effects
        self.isFinal = isFinal
    }

    /// Returns whether the line goes on.
    func deliver(_ output: Output, to next: Call?) async throws -> Bool {
        if let untaken = input.takeText() { try await showAside(.bytes(Data(untaken))) }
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
            if next == nil {
                try await print(RowStream(answer), as: presentation)
            } else {
                memory.replace(with: answer)
            }
        case .text(let text):
            try await deliver(text, to: next)
        case .endOfLine(let results):
            try await input.settle(keeping: false)
            memory.replace(with: results)
            if next == nil, settings.output != .table { try await printResults() }
            return false
        case .nothing, .script:
            break
        }
        return true
    }

    /// Keeps and shows what a failed request still brought: the rows of its earlier pages, or under `-o raw` its body.
    func salvage(_ rowsSoFar: Requester.RowsSoFar?, after failure: Failure) async -> Failure {
        let refusedBody = (failure.problem as? RequestProblem)?.response?.body
        if settings.output == .raw, let body = refusedBody ?? (rowsSoFar == nil ? nil : effects.shared.lastBody) {
            effects.shared.lastBody = body
            try? await frontend.show(.bytes(body), settings: settings, asAside: false)
        }
        guard let rowsSoFar else { return failure }
        if var results = rowsSoFar.results {
            memory.replace(with: results)
            // The failure already says that rows are missing.
            results.provenance.shortfall = nil
            if !hasPrintedRows, settings.output != .raw {
                let printer = frontend.makePrinter(.numbered(from: 1), settings: settings)
                try? printer.add(results)
                try? printer.finish()
            }
        }
        return failure.within(.afterRows(rowsSoFar.count, canGoOn: frontend.isInteractive && rowsSoFar.canGoOn))
    }

    /// Text in the middle of a line.
    private func showAside(_ text: TextOutput) async throws {
        try await frontend.show(text, settings: settings, asAside: settings.output != .table)
    }

    private func deliver(_ given: TextOutput, to next: Call?) async throws {
        var text = given
        if case .rows(let stream, .raw) = given { text = .bytes(try await lastBody(after: stream).body) }
        guard let next else { return try await frontend.show(text, settings: settings, asAside: false) }
        guard next.isProgram || next.has(.takesText) else { return try await showAside(text) }
        input.text = try await frontend.bytes(of: text, settings: settings)
        input.drawing = text
    }

    private func printResults() async throws {
        input.keepsRows = !isFinal
        try await print(input.peek(.anyRows), as: .numbered(from: 1))
    }

    /// Adds the page of `next` to the results. With no page, a machine format still prints an empty list.
    private func add(_ page: Batch?, isPrinted: Bool) async throws {
        var stored = try memory.stored()
        let firstNumber = stored.count + 1
        var shown = page ?? stored.newest.withoutRows
        let columns = page.map { stored.append($0) } ?? stored.joined.columns
        if page == nil { shown.provenance.isRecord = false } else { memory.replace(with: .results(stored)) }
        if shown.schema.fixedColumns == nil, !columns.isEmpty { shown.schema.show(columns, as: .declared) }
        guard isPrinted, page != nil || ![.table, .raw].contains(settings.output) else { return }
        try await print(RowStream(shown), as: .numbered(from: firstNumber))
    }

    private func print(_ stream: RowStream, as presentation: Presentation) async throws {
        guard settings.output != .raw || presentation == .value else { return try await printLastBody(after: stream) }
        let printer = frontend.makePrinter(presentation, settings: settings)
        do {
            while let batch = try await stream.next() { try printer.add(batch) }
            try printer.finish()
        } catch {
            hasPrintedRows = printer.abandon()
            if !Task.isCancelled { try? await stream.stop() }
            throw error
        }
    }

    private func printLastBody(after stream: RowStream) async throws {
        let (body, provenance) = try await lastBody(after: stream)
        try await frontend.show(.bytes(body), settings: settings, asAside: false)
        if let shortfall = provenance.shortfall, provenance.hasMorePages, !shortfall.isMeant {
            effects.notices.warnAfterOutput(RunProblem.hasMorePages(shortfall, canGoOn: true))
        }
    }

    private func lastBody(after stream: RowStream) async throws -> (body: Data, provenance: Provenance) {
        let last = try await stream.scan()
        guard let body = effects.shared.lastBody else { throw Failure(RowProblem.noResponseYet) }
        if !effects.fetcher.hasBeenUsed, !memory.trace.readsResults {
            effects.notices.warn(RunProblem.rawIsOfOtherRows)
        }
        return (body, last.provenance)
    }
}
