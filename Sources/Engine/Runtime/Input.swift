import Rows

/// The rows that reach a stage: those on their way from the stage before, or else the session's current results.
package final class Input {
    private let memory: Memory
    private let notices: Notices
    private var flowing: RowStream?
    /// Rows that a verb was shown, and may not have read to their end.
    private var peeked: RowStream?
    /// Whether the flowing rows are others than the current results.
    private var isNew: Bool = false
    private var hasWarned: Bool = false
    /// Whether anything will want the rows after the present stage has only looked at them.
    var keepsRows: Bool = true
    /// The text of the stage before, for a verb that takes text.
    var text: [UInt8]?

    init(memory: Memory, notices: Notices) {
        self.memory = memory
        self.notices = notices
    }

    /// Whether there are any results, counting those that a dry run left unsent.
    package var exists: Bool { flowing != nil || !memory.current.isNone }

    /// Hands the rows over, to a verb that makes others of them.
    ///
    /// With `needsAll`, its answer would change with rows that the API still has, and the user is warned of those.
    package func take(needsAll: Bool = true) throws -> RowStream {
        let stream = try exchange(&flowing, with: nil) ?? RowStream(memory.results())
        return needsAll ? stream.map(warningIfPartial) : stream
    }

    /// Shows the rows to a verb that leaves them as they are.
    package func peek(needsAll: Bool = true) throws -> RowStream {
        let isKept = flowing != nil && exchange(&isNew, with: false) && keepsRows
        var stream = try take(needsAll: needsAll)
        if isKept {
            var kept: Results?
            stream = stream.passingThrough { [memory] page in
                kept.append(page)
                if page.isLast, let kept { memory.replace(with: kept) }
            }
        }
        peeked = stream
        return stream
    }

    /// All the rows at once, which stay the results.
    package func all(needsAll: Bool = true) async throws -> Results {
        try await settle()
        return try settled(needsAll: needsAll)
    }

    /// The current results, without waiting. Only for a verb that does not stream, whose rows have all come.
    package func settled(needsAll: Bool = true) throws -> Results {
        let results = try memory.results()
        return needsAll ? warningIfPartial(results) : results
    }

    /// The text of the stage before, if it gave any. What is not taken is printed.
    package func takeText() -> [UInt8]? { exchange(&text, with: nil) }

    func pass(_ stream: RowStream, isNew: Bool) {
        flowing = stream
        self.isNew = self.isNew || isNew
    }

    /// Lets the flowing rows run to their end, and makes them the results unless nothing will want them.
    package func settle(keeping: Bool = true) async throws {
        try await finishPeeking()
        guard let stream = exchange(&flowing, with: nil) else { return }
        guard exchange(&isNew, with: false), keeping else { return try await stream.finish() }
        memory.replace(with: try await stream.collect())
    }

    /// Reads to their end the rows that a verb only looked at.
    func finishPeeking() async throws { try await exchange(&peeked, with: nil)?.finish() }

    /// After a failure, lets a stage with an effect still have all its rows.
    func finishEffects() async {
        for stream in [flowing, peeked] { try? await stream?.stop() }
    }

    /// Returns the page, with a warning if it is the last and the API has more.
    package func warningIfPartial(_ page: Results) -> Results {
        if page.isLast, let shortfall = page.shortfall, !exchange(&hasWarned, with: true) {
            let remedy = shortfall.isOutOfReach ? "the API gives no more" : "--all on the request fetches more"
            notices.sayAfterOutput("this covers only what was fetched, \(shortfall.extent); \(remedy)", isWarning: true)
        }
        return page
    }
}

extension RowStream {
    fileprivate func finish() async throws { while try await next() != nil {} }
}
