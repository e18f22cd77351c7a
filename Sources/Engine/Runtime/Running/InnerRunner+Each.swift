import Checker
import Failures
import JSON
import Rows
import Text

extension InnerRunner {
    /// `each` with a command of the user's, or with `--until`. Their lines may depend on each other, so rows go one by one.
    func output(ofEach step: Step, in input: Input, under name: String?) async throws -> Output {
        let paths = RowPaths(in: step.call.words)
        let rows = try await input.take(step.writes ? .wholeListForWrites : .page).settling(paths.columns).collect()
        var answers = rows.reshaped([], by: "each")
        if let name { answers.schema.add(answersUnder: name) } else { answers.schema = Schema() }
        var (account, openWrites) = (WriteAccount(rowCount: rows.rows.count), OpenWrites(for: rows.rows))
        var rowsWithMorePages = 0
        defer {
            if step.writes, !effects.settings.changesNothing, !rows.rows.isEmpty { account.report(to: effects.notices) }
        }

        for (position, row) in rows.rows.enumerated() {
            do {
                let given = try await output(
                    of: step, over: Batch([row], schema: rows.schema), row: paths.current(row.json))
                let answer = try await self.rows(of: given)
                if answer.provenance.shortfall?.isMeant == false { rowsWithMorePages += 1 }
                answers.add(answer, asAnswerTo: row, under: name)
                account.fates[position] = .done
                if step.writes { try openWrites.noteDone(row, to: effects) }
            } catch Stop.skipped {
                continue
            } catch {
                // Of several lines, some may have been carried out.
                account.fates[position] = .unknown
                if step.writes, !answers.rows.isEmpty, !effects.settings.keepsGoing {
                    requester.rowsSoFar = .init(results: answers, count: answers.rows.count, canGoOn: false)
                }
                let reason = try tolerate(error, inRow: position + 1, of: rows.rows.count)
                if let name { answers.rows.append(row.setting(name, toFailure: reason)) }
            }
        }
        if name != nil, rowsWithMorePages > 0 {
            effects.notices.warnAfterOutput(
                RunProblem.answersHaveMorePages(rows: rowsWithMorePages, wouldAllHelp: true))
        }
        return .rows(answers)
    }

    /// Reports a row's failure and returns its words if the settings say to go on, and else throws it.
    private func tolerate(_ error: any Error, inRow number: Int, of count: Int) throws -> String {
        let failure: Failure
        switch error {
        case Stop.reported(let status, let cause):
            effects.notices.reporter.note("That was in row \(number.grouped) of \(count.grouped).")
            guard effects.settings.keepsGoing, status != .interrupted else { throw error }
            requester.toleratedStatus = requester.toleratedStatus ?? status
            return cause?.message ?? "a line of the command failed"
        case is Stop, is DryRun:
            throw error
        default:
            failure = Failure(wrapping: error)
        }
        guard effects.settings.keepsGoing, failure.status != .interrupted else { throw failure.within(.row(number)) }
        requester.report(failure.within(.row(number)))
        requester.toleratedStatus = requester.toleratedStatus ?? failure.status
        return failure.message
    }

    private func rows(of output: Output) async throws -> Batch {
        switch output {
        case .rows(let stream), .passedOn(let stream):
            return try await stream.collect()
        case .answer(var answer, let presentation):
            answer.provenance.isRecord = presentation == .value
            return answer
        case .text(let text):
            let bytes = try await session.frontend.bytes(of: text, settings: effects.settings)
            let lines = String(decoding: bytes, as: UTF8.self).split(separator: "\n")
            return Batch(records: lines.map { ["text": JSON(String($0))] })
        default:
            return Batch([])
        }
    }
}

extension Batch {
    fileprivate mutating func add(_ answer: Batch, asAnswerTo row: Row, under name: String?) {
        if let name {
            if answer.provenance.shortfall?.isMeant == false {
                provenance.innerShortfalls[name] = answer.provenance.shortfall
            }
            return rows.append(row.setting(name, to: answer.asValue))
        }
        if rows.isEmpty { schema = answer.schema }
        rows += answer.rows
        provenance.add(answer.provenance.shortfall)
    }
}
