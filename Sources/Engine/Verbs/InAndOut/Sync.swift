import Checker
import Essentials
import Failures
import Formats
import JSON
import Language
import ModuleKit
import Platform
import Rows
import Runtime
import SQLite
import Text
import Values

extension Verb {
    private static let syncUsage: String = "sync REQUEST --into FILE.db --key PATH[,PATH]"

    static let sync: Verb = .init(
        name: "sync", summary: "Keep a table equal to a list, and give what changed",
        notes:
            "It fetches every page, and goes on from its cursor after a kill or a failure. In the request, $since is the largest value of --changed from earlier whole runs; "
            + "on the first, a parameter that is $since is left out. It gives the rows that differ from before, with `_change` as added, changed or removed. They come again until a line that got them has succeeded.",
        usage: syncUsage, options: ["into", "key", "table", "changed", "prune"],
        traits: [.makesResults, .takesRequest],
        examples: ["sync github repos mira-example --into copy.db --key id --prune | fields name _change"],
        plan: { operands, _ in
            let given = Set(operands.call.options.map(\.option.name))
            guard let request = operands.call.inner, request.isRequest, given.isSuperset(of: ["into", "key"]) else {
                throw Failure(UsageProblem.wrongForm(usage: syncUsage))
            }
            guard request.request?.command.lines == nil else {
                throw InvalidArgument("sync needs one request, and `\(request.name)` is made of several lines")
            }
            if let use = request.options.first(where: {
                ["limit", "until", "download", "response"].contains($0.option.name)
            }) {
                throw Failure(UsageProblem.eitherOr("sync", use.option.spelling), at: use.span)
            }
            let usesSince = request.words.flatMap(\.expansions).contains {
                if case .named("since", _, _) = $0 { true } else { false }
            }
            guard !usesSince || !given.contains("prune") else {
                throw Failure(UsageProblem.eitherOr("$since", "--prune"))
            }
            guard !usesSince || given.contains("changed") else { throw Failure(VerbProblem.sinceNeedsChanged) }
            return .keepInStep { stage, requester, effects in
                try await Syncing(request, in: stage, through: requester, effects).run()
            }
        })
}

/// What is stored between runs, as JSON.
private struct SyncState: Codable {
    /// A run that has not yet been whole.
    struct Attempt: Codable {
        /// In seconds since 1970.
        var start: Double?
        var largest: String?
        var place: PagingState?
    }

    let request: String
    /// The number of the latest run.
    var run: Int = 0
    /// `$since`. It moves only once a run is whole.
    var mark: String?
    var attempt: Attempt?

    func text() throws -> String { String(decoding: try JSONEncoder().encode(self), as: UTF8.self) }
}

/// One run of `sync`.
private struct Syncing {
    private let request: Call
    private let stage: Invocation
    private let requester: Requester
    private let effects: Effects

    init(_ request: Call, in stage: Invocation, through requester: Requester, _ effects: Effects) {
        (self.request, self.stage, self.requester, self.effects) = (request, stage, requester, effects)
    }

    func run() async throws -> Output {
        guard let file = stage.operands.option("into"), let key = stage.operands.option("key") else { return .nothing }
        guard DatabaseFormat().endings.contains(File(file.text).lowercasedExtension) else {
            throw Failure(SystemProblem.unknownFileType(among: ["db"]), at: file.span)
        }
        guard !stage.settings.acceptsParts || !stage.operands.hasFlag("prune") else {
            throw Failure(UsageProblem.eitherOr("--partial", "--prune"))
        }
        if effects.permissions.isDryRun { _ = try requester.wholeList(of: request, since: nil, from: nil) }
        var options = stage.tableOptions(with: effects)
        options.table = stage.operands.option("table")?.text
        let lock = try await effects.lock(fileNamed: file.text)
        let ledger = SyncLedger(
            in: lock,
            key: RowMerge(on: key.text.split(separator: ",").map { JSONPath($0.trimmed) }, at: key.span) { _ in },
            options: options)
        let identity = try requester.identity(of: request) + " " + key.text
        var state =
            try ledger.state().map { try JSONDecoder().decode(SyncState.self, from: Data($0.utf8)) }
            ?? SyncState(request: identity)
        guard state.request == identity else { throw Failure(VerbProblem.tableOfOtherRequest, at: file.span) }
        try await fetch(into: ledger, updating: &state)
        // The lock is held until the changes have been told.
        effects.afterSuccess { try withExtendedLifetime(lock) { try ledger.markTold() } }
        return .rows(changes(in: ledger))
    }

    private func fetch(into ledger: SyncLedger, updating state: inout SyncState) async throws {
        var (list, page) = try await firstPage(updating: &state)
        var attempt = state.attempt ?? SyncState.Attempt()
        attempt.start = attempt.start ?? list.start?.timeIntervalSince1970

        while let rows = page {
            if let changed = stage.operands.option("changed") {
                attempt.largest = try ChangeMark(before: attempt.start, zone: stage.calendar.zone).largest(
                    of: attempt.largest, and: rows, at: rows.path(changed.text, at: changed.span))
            }
            attempt.place = list.place
            state.attempt = attempt
            try ledger.store(rows, run: state.run, state: state.text())

            page = try await list.nextPage()
        }
        if let doubt = list.doubt, stage.operands.hasFlag("prune") { throw Failure(doubt) }
        if list.seemsWhole {
            state.mark = ChangeMark(before: nil, zone: stage.calendar.zone).larger(state.mark, attempt.largest)
        }
        state.attempt = nil
        try ledger.finish(run: state.run, pruning: stage.operands.hasFlag("prune"), state: state.text())
    }

    /// Goes on where the last attempt stopped, unless there is no such place or the API refuses it.
    private func firstPage(updating state: inout SyncState) async throws -> (WholeList, Batch?) {
        if let place = state.attempt?.place {
            let list = try requester.wholeList(of: request, since: state.mark, from: place)
            do {
                return (list, try await list.nextPage())
            } catch let failure as Failure where failure.status == .refused {
                stage.notices.note("The API refused the place where the last run stopped, so this one starts again.")
            }
        }
        (state.run, state.attempt) = (state.run + 1, nil)
        let list = try requester.wholeList(of: request, since: state.mark, from: nil)
        return (list, try await list.nextPage())
    }

    private func changes(in ledger: SyncLedger) -> RowStream {
        var place: Int? = 0
        return RowStream {
            guard let from = place else { return nil }
            let (rows, next) = try ledger.untold(after: from)
            place = rows.isEmpty ? nil : next
            var batch = Batch(records: rows, origin: "sync")
            if let columns = request.request?.command.columns, !columns.isEmpty {
                batch.schema.show(["_change"] + columns, as: .declared)
            }
            return batch
        }
    }
}
