import Checker
import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows

extension Requester {
    /// Makes a request for every row, and gives their answers in the order of the rows.
    ///
    /// Reads go out as the rows come and the answers are wanted. Writes start only after the last page, since deleting
    /// shifts the pages, and all of them are made whatever follows. So are downloads.
    ///
    /// - Parameter name: If given, each row stays, with its answer under this name.
    package func requestForEachRow(_ call: Call, of input: Input, under name: String?) async throws -> Output {
        let each = RequestPerRow(call, name: name, requester: self)
        let downloads = call.options.contains { $0.option.name == "download" }
        guard !call.onlyReads || downloads || effects.permissions.isDryRun else {
            return .rows(RowStream(ReadsPerRow(each, rows: try input.take().settling(each.paths.columns))))
        }
        let rows = try await input.take(.anyRows).settling(each.paths.columns).collect()
        return .rows(try await WritesPerRow(each, rows: rows, checker: input.checker).run())
    }
}

/// What the reads and the writes of `each` have in common: a call for each row, and the rows that their answers make.
final class RequestPerRow {
    struct Job {
        let row: Row
        /// `nil` if the row's request could not be built.
        var call: PreparedCall?
        var outcome: Result<Answer, Failure>?
    }

    struct Answer {
        let results: Batch
        let body: Data?
    }

    let paths: RowPaths
    let requester: Requester
    private let call: Call
    private let name: String?
    private let started: Date
    /// What the API has beyond the answers so far.
    private var shortfall: Provenance.Shortfall?
    private var rowsWithMorePages: Int = 0

    init(_ call: Call, name: String?, requester: Requester) {
        self.call = call
        self.name = name
        self.requester = requester
        paths = RowPaths(in: call.words)
        started = requester.effects.host.clock.now
    }

    /// Every request of a batch is built before the first is sent, so that a bad row costs no quota.
    func jobs(for batch: Batch, after rowsBefore: Int) throws -> [Job] {
        if let name, batch.rows.contains(where: { !$0.json[name].isEmpty }) {
            requester.notices.warn(RunProblem.answersReplaceField(name))
        }
        let typed = try paths.typing(call.wordsOfJSON, by: batch, survey: requester.expander.survey)
        return try batch.rows.enumerated().map { position, row in
            try Task.checkCancellation()
            do {
                let prepared = try requester.prepare(call, operands: nil, row: typed.current(row.json))
                try prepared.check()
                return Job(row: row, call: prepared)
            } catch let error where !(error is Stop) {
                let failure = Failure(wrapping: error, at: call.span)
                try tolerate(failure, inRow: rowsBefore + position + 1)
                return Job(row: row, outcome: .failure(failure))
            }
        }
    }

    static func answer(to call: PreparedCall, from fetcher: Fetcher) async -> Result<Answer, Failure> {
        let reader = PageReader(call, fetcher: fetcher)
        reader.showsProgress = false
        do {
            return .success(Answer(results: try await RowStream(reader).collect(), body: reader.lastBody))
        } catch {
            return .failure(Failure(wrapping: error))
        }
    }

    /// Reports a row's failure if the settings say to go on, and else throws it.
    func tolerate(_ failure: Failure, inRow number: Int) throws {
        guard failure.status != .interrupted else { throw failure }
        guard requester.settings.keepsGoing else { throw failure.within(.row(number)) }
        requester.report(failure.within(.row(number)))
    }

    func showProgress(done: Int, goal: Int?) {
        requester.notices.reporter.show(ProgressReport(done: done, goal: goal, unit: .requests, started: started))
    }

    /// The rows that finished jobs give.
    func answers(of jobs: some Sequence<Job>, for source: Batch) -> Batch {
        var given = emptyBatch(for: source)
        for job in jobs {
            switch job.outcome {
            case .success(let answer)?:
                requester.effects.shared.lastBody = answer.body ?? requester.effects.shared.lastBody
                if let own = answer.results.provenance.shortfall, !own.isMeant {
                    rowsWithMorePages += 1
                    if shortfall?.isOutOfReach != false { shortfall = own }
                }
                given.rows += name.map { [job.row.setting($0, to: answer.results.asValue)] } ?? answer.results.rows
            case .failure(let failure)?:
                // In the order of the rows, so that the exit status does not depend on timing.
                requester.toleratedStatus = requester.toleratedStatus ?? failure.status
                guard let name else { continue }
                given.rows.append(job.row.setting(name, toFailure: failure.message))
            case nil:
                continue
            }
        }
        // With `--as` the rows are still all there, and only a list inside them is short.
        given.provenance.shortfall = (name == nil ? shortfall : nil) ?? source.provenance.shortfall
        if let name { given.provenance.innerShortfalls[name] = shortfall }
        return given
    }

    func finish() {
        requester.notices.reporter.show(nil)
        guard let shortfall else { return }
        requester.notices.warnAfterOutput(
            RunProblem.answersHaveMorePages(rows: rowsWithMorePages, wouldAllHelp: !shortfall.isOutOfReach))
    }

    /// A batch with the answers' columns, or with those of the rows and one more.
    private func emptyBatch(for source: Batch) -> Batch {
        let replacesRows = call.options.contains { ["response", "download"].contains($0.option.name) }
        let command = replacesRows ? nil : call.request?.command
        let (columns, fields) = (command?.columns ?? [], command?.fields ?? [])
        var batch = source.withoutRows.reshaped([], by: "each")
        guard let name else {
            batch.schema = Schema(declaring: columns, alsoKnowing: fields)
            batch.provenance.origin = call.name + " for each row"
            return batch
        }
        batch.schema.add(answersUnder: name)
        batch.schema.know((columns + fields).map { JSONPath("\(name).\($0)") })
        return batch
    }
}

extension Batch {
    /// A record as an object, and a list as an array.
    var asValue: JSON {
        provenance.isRecord && rows.count == 1 ? rows[0].json : JSON(array: rows.map(\.json))
    }
}

extension Row {
    /// With `--as` and `--keep-going`, a row whose call failed has null, and the reason beside it.
    func setting(_ name: String, toFailure reason: String) -> Row {
        setting(name, to: .null).setting(name + "_error", to: JSON(reason))
    }
}

extension Schema {
    mutating func add(answersUnder name: String) {
        add(typed: name)
        know([JSONPath(key: name + "_error")])
    }
}
