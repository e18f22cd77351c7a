import Failures
import Rows

/// The rows that reach a stage: those on their way from the stage before, or else the current results.
package final class Input {
    /// What it means to a stage if the API has rows that were not fetched.
    package enum Need {
        /// Nothing: it only shows the rows, or picks some by number.
        case anyRows
        /// It takes them as the page that was asked for, and says that there are more.
        case page
        /// Its answer would be wrong. That is a mistake, unless the user is there to be told.
        case wholeList
        /// Its writes would leave rows out, which is a mistake anywhere.
        case wholeListForWrites
    }

    private let memory: Memory
    private let notices: Notices
    /// Whether the line says that a part is meant.
    private let acceptsParts: Bool
    private var flowing: RowStream?
    /// Rows that a verb was shown, and may not have read to their end.
    private var peeked: RowStream?
    /// Whether the flowing rows are others than the current results.
    private var isNew: Bool = false
    /// Whether anything will want the rows after the present stage has only looked at them.
    var keepsRows: Bool = true
    /// The text of the stage before, for a verb that takes text.
    var text: [UInt8]?
    /// That text before it was laid out, from which a chart can be drawn again.
    package internal(set) var drawing: TextOutput?

    init(memory: Memory, notices: Notices, acceptsParts: Bool) {
        self.memory = memory
        self.notices = notices
        self.acceptsParts = acceptsParts
    }

    /// Whether there are any results, counting those that a dry run left unsent.
    package var exists: Bool { flowing != nil || !memory.current.isNone }

    /// Hands the rows over, to a verb that makes others of them.
    package func take(_ need: Need = .page) throws -> RowStream {
        let stream = try exchange(&flowing, with: nil) ?? RowStream(memory.results())
        return need == .anyRows ? stream : stream.watched { [check = checker] in try check.check($0, for: need) }
    }

    /// Shows the rows to a verb that leaves them as they are.
    package func peek(_ need: Need = .page) throws -> RowStream {
        let isKept = flowing != nil && exchange(&isNew, with: false) && keepsRows
        var stream = try take(need)
        if isKept {
            var kept: Batch?
            stream = stream.passingThrough({ kept.append($0) }, atEnd: { [memory] in kept.map(memory.replace) })
        }
        peeked = stream
        return stream
    }

    /// All the rows at once, which stay the results.
    package func all(_ need: Need = .page) async throws -> Batch {
        try await settle()
        let results = try memory.results()
        try checker.check(results.provenance, for: need)
        return results
    }

    /// The text of the stage before, if it gave any. What is not taken is printed.
    package func takeText() -> [UInt8]? { exchange(&text, with: nil) }

    /// Lets the flowing rows run to their end, and makes them the results unless nothing will want them.
    package func settle(keeping: Bool = true) async throws {
        try await finishPeeking()
        guard let stream = exchange(&flowing, with: nil) else { return }
        guard exchange(&isNew, with: false), keeping else { return _ = try await stream.scan() }
        memory.replace(with: try await stream.collect())
    }

    package var checker: PartChecker { PartChecker(memory: memory, notices: notices, acceptsParts: acceptsParts) }

    func pass(_ stream: RowStream, isNew: Bool) {
        flowing = stream
        self.isNew = self.isNew || isNew
    }

    /// Reads to their end the rows that a verb only looked at.
    func finishPeeking() async throws { try await exchange(&peeked, with: nil)?.scan() }

    /// After a failure, lets a stage with an effect still have all its rows.
    func finishEffects() async {
        for stream in [flowing, peeked] { try? await stream?.stop() }
    }

    /// Lets go of the streams, whose stages refer back to this object.
    func release() { (flowing, peeked) = (nil, nil) }
}

/// Sees to it that a part of a list never passes for the whole.
package struct PartChecker {
    let memory: Memory
    let notices: Notices
    let acceptsParts: Bool

    /// - Parameter name: That of kept results.
    package func check(_ provenance: Provenance, for need: Input.Need, name: String? = nil) throws {
        guard let shortfall = provenance.shortfall, !shortfall.isMeant, !acceptsParts, need != .anyRows else { return }
        if need == .wholeListForWrites || (need == .wholeList && !notices.isAtPrompt) {
            throw Failure(RunProblem.needsWholeList(shortfall, name: name, isForWrites: need == .wholeListForWrites))
        }
        if need == .wholeList { memory.trace.coversPart = true }
        notices.warnAfterOutput(RunProblem.coversOnlyWhatWasFetched(shortfall, name: name))
    }
}
