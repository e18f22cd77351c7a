import Checker
import JSON
import ModuleKit
import Rows
import Runtime
import Text
import Values

extension Verb {
    static let join: Verb = .init(
        name: "join", summary: "Pair each row with the kept rows that have its key",
        notes: "There is a row for each match, with the kept row under its name. The second path is the kept row's. "
            + "7 and \"7\" are one key, and an empty key matches nothing.",
        usage: "join KEPT on PATH[=PATH] [--left]",
        parameters: [
            .operand("kept", .keptName, "A name that `keep` gave"),
            .operand("on", .choice(["on"]), "This word, as it stands"),
            .operand("path", .path, "The key of both, or PATH=PATH where they differ"),
        ], options: ["left"], traits: [.reshapes, .takesOnlyWords],
        examples: [
            "github followers mira-example | keep fans | count",
            "github following mira-example | join fans on login --left | fields login fans.id",
        ],
        plan: { operands, planner in
            try operands["kept"].map(planner.requireKept)
            return .transform { stage in
                let joining = try Joining(stage)
                let rows = try stage.input.take().settling([joining.own])
                return .rows(rows.expanding(by: "join", describe: joining.schema, joining.addPairs))
            }
        })
}

/// One run of `join`: the kept rows by their keys.
private final class Joining {
    let own: Column
    private let name: String
    private let kept: Batch
    private let keptColumn: Column
    private let keepsUnmatched: Bool
    private let notices: Notices
    private var index: KeyIndex = .init()
    /// The positions of the kept rows that have each key.
    private var positions: [[Int]] = []
    /// Used again for every row.
    private var key: [UInt8] = []
    private lazy var nearMisses: NearMisses = .init(among: kept, at: keptColumn)

    init(_ stage: Invocation) throws {
        let (keptName, paths) = (stage.operands.required("kept"), stage.operands.required("path"))
        let sides = paths.text.split(separator: "=", maxSplits: 1).map(String.init)
        name = keptName.text
        kept = try stage.kept(name, at: keptName.span, need: .wholeList)
        own = stage.column(sides.first ?? "", at: paths.span)
        keptColumn = try stage.column(sides.last ?? "", at: paths.span).settled(by: kept)
        keepsUnmatched = stage.operands.hasFlag("left")
        notices = stage.notices
        for (position, row) in kept.rows.enumerated() {
            forEachKey(in: row.json, of: keptColumn) {
                let (number, isNew) = index.insert(key)
                if isNew { positions.append([]) }
                if positions[number].last != position { positions[number].append(position) }
            }
        }
    }

    func addPairs(of row: JSON, to builder: JSONBuilder) throws -> Int {
        try Task.checkCancellation()
        var matches: [Int] = []
        forEachKey(in: row, of: own) {
            guard let found = index.number(of: key).map({ positions[$0] }) else { return }
            matches = matches.isEmpty ? found : (matches + found).distinct()
        }
        if matches.isEmpty { own.forEachValue(in: row) { nearMisses.look(at: $0.plainText, notices: notices) } }
        if row.member(name)?.isEmpty == false { notices.warn(VerbProblem.keptRowsReplaceField(name)) }
        let member = builder.key(name)
        for position in matches { builder.add(row, setting: member) { builder.add(kept.rows[position].json) } }
        guard matches.isEmpty, keepsUnmatched else { return matches.count }
        builder.add(row, setting: member) { builder.add(.null) }
        return 1
    }

    /// Shows the kept rows' columns beside these, where both have fixed ones.
    func schema(of batch: Batch) -> Schema {
        func nested(_ path: JSONPath) -> JSONPath {
            JSONPath(path.isOneKey ? JSONPath.text(of: path.description, under: name) : "\(name).\(path)")
        }
        var schema = batch.schema
        let columns = (kept.schema.fixedColumns ?? []).filter { $0.description != keptColumn.path.description }
        schema.add(columns.isEmpty || schema.fixedColumns == nil ? [JSONPath(key: name)] : columns.map(nested))
        schema.know([JSONPath(key: name)] + kept.schema.known.map(nested))
        schema.adopt(kept.schema, under: name, beside: batch)
        return schema
    }

    /// Puts each of a row's keys that is not empty into ``key``.
    private func forEachKey(in row: JSON, of column: Column, _ visit: () -> Void) {
        column.forEachValue(in: row) { cell in
            key.removeAll(keepingCapacity: true)
            column.appendKey(of: cell, to: &key, acrossSources: true)
            if !key.isEmpty { visit() }
        }
    }
}

/// Notices a key that has no match only because it is typed a little differently.
private struct NearMisses {
    /// A habit of typing shows in the first keys, and looking at all would slow a join that matches few.
    private var looksLeft: Int = 1000
    private var keptByLooseForm: [String: String] = [:]

    init(among kept: Batch, at column: Column) {
        for row in kept.rows {
            column.forEachValue(in: row.json) { keptByLooseForm[Self.looseForm(of: $0.plainText)] = $0.plainText }
        }
    }

    mutating func look(at key: String, notices: Notices) {
        guard looksLeft > 0, !key.isEmpty else { return }
        looksLeft -= 1
        guard let near = keptByLooseForm[Self.looseForm(of: key)], near != key, !near.isEmpty else { return }
        looksLeft = 0
        notices.warn(VerbProblem.keyMissesNarrowly(key, kept: near))
    }

    private static func looseForm(of key: String) -> String { key.trimmed.drop { $0 == "0" }.lowercased() }
}
