import Checker
import Formats
import JSON
import Platform
import Rows
import Runtime
import Text

extension Verb {
    static let new: Verb = .init(
        name: "new", summary: "Pass on only the rows that a file has not seen",
        notes:
            "It adds them all to the file once the whole line has succeeded, so a `take` belongs before it. A row that goes "
            + "to `each` of a write is added as soon as its write has succeeded. If no row is new, the rest of the line does not run.",
        parameters: [
            .operand("path", .path, "What tells one row from another"),
            .operand("file", .file, FileFormats.summary(ableTo: .adding) + ", which may not be there yet"), .table,
        ], traits: .makesResults,
        examples: [
            "github issues mira-example/tidepool | new number issues-seen.jsonl | each echo \"#$.number $.title\""
        ],
        plan: { operands, _ in
            try operands.checkTable()
            _ = try operands["file"].map { try FileFormats.format(of: $0, ableTo: .adding) }
            return .reachOut(passNewRows)
        })

    @Sendable private static func passNewRows(in stage: Invocation, through effects: Effects) async throws -> Output {
        let (key, name) = (stage.operands.required("path"), stage.operands.required("file"))
        let format = try FileFormats.format(of: name, ableTo: .adding)
        let options = stage.tableOptions(with: effects)
        let file = try effects.fileToRead(named: name.text)
        var results = try await stage.input.all()
        let path = try results.path(key.text, at: key.span)
        // Rows are remembered whole, or in a sheet as their columns with the key first.
        var stored = results
        if format.abilities.contains(.onlyColumns) {
            stored.schema.show(([path] + results.columns).distinct(by: \.description), as: .chosen)
        } else {
            stored.schema.show([], as: .everyKey)
        }

        // Held from reading to storing, so that two runs at once do not both take a row for new.
        let lock = effects.permissions.changesNothing ? nil : try await effects.lock(fileNamed: name.text)
        let seen = try format.stored(in: file, options: options)
        let merge = RowMerge(on: [path], at: key.span, warn: stage.notices.warn)
        var known = Set(try merge.under(seen.header).keys(ofStored: seen.rows, in: file))
        let keys = try merge.keys(ofNew: format.asStored(stored))
        stored.rows = zip(results.rows, keys).filter { known.insert($1).inserted }.map(\.0)
        let tickets = effects.makeTickets(stored.rows.count)
        results = results.reshaped(zip(stored.rows, tickets).map { $0.carrying(tickets: $0.tickets + [$1]) }, by: "new")
        guard !stored.rows.isEmpty else {
            stage.notices.note("Nothing is new.")
            return .endOfLine(results)
        }
        if let lock {
            try Remembering(stored, tickets: tickets, key: path, in: lock, as: format, options: options).arrange(
                with: effects)
        }
        return .rows(results)
    }
}

/// The rows that `new` has passed on, until they are in its file.
private final class Remembering {
    private let rows: Batch
    private let firstTicket: Int
    /// By their tickets.
    private var unstored: Set<Int>
    private let lock: LockedFile
    private let format: any TableFormat
    private var options: TableOptions

    init(
        _ rows: Batch, tickets: Range<Int>, key: JSONPath, in lock: LockedFile, as format: any TableFormat,
        options: TableOptions
    ) {
        self.rows = rows
        self.lock = lock
        self.format = format
        self.options = options
        self.options.keys = [key]
        (firstTicket, unstored) = (tickets.lowerBound, Set(tickets))
    }

    func arrange(with effects: Effects) throws {
        // Tried now, so that a file that cannot take the rows fails before the later stages have their effect.
        try lock.checkIsWritable()
        var trial = options
        trial.isTrial = true
        try format.add(rows, to: lock, merge: nil, options: trial)
        effects.afterEachWrite { [self] tickets in try store(tickets) }
        effects.afterSuccess { [self] in try store(unstored.sorted()) }
    }

    private func store(_ tickets: [Int]) throws {
        let due = tickets.filter { unstored.remove($0) != nil }
        guard !due.isEmpty else { return }
        // A write that is done must be remembered, though Ctrl-C has come since.
        try withoutCancellation {
            try format.add(
                Batch(due.map { rows.rows[$0 - firstTicket] }, schema: rows.schema), to: lock, merge: nil,
                options: options)
        }
    }
}
