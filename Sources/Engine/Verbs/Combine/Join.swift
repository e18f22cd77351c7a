import Checker
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import Text

extension Verb {
    static let join: Verb = .init(
        name: "join", summary: "Pair each row with the kept rows that have its key",
        notes: "There is a row for each match, with the kept row under its name. The second path is the kept row's. "
            + "7 and \"7\" are one key, and an empty key matches nothing.",
        usage: joinUsage,
        parameters: [
            .operand("kept", .keptName, "A name that `keep` gave"),
            .operand("on", .choice(["on"]), "This word, as it stands"),
            .operand("path", .path, "The key of both, or PATH=PATH where they differ"),
        ], options: ["left"], traits: [.reshapes, .takesOnlyWords],
        examples: [
            "github followers mira-example | keep fans | count",
            "github following mira-example | join fans on login --left | fields login fans.id",
        ],
        check: { operands, check in try operands["kept"].map(check.requireKept) },
        action: .transform { stage in
            let (name, key) = (stage.operands.required("kept"), stage.operands.required("path"))
            let kept = try stage.kept(name)
            let sides = key.text.split(separator: "=", maxSplits: 1).map(String.init)
            let own = NamedPath(sides.first ?? "", at: key.span)
            let keptPath = try kept.path(sides.last ?? "", at: key.span)
            let index = index(of: kept.rows.map(\.json), by: keptPath)
            var nearMisses = NearMisses(among: index.keys)
            let keepsUnmatched = stage.operands.hasFlag("left")
            let rows = try stage.input.take().map(needing: [own]) { page in
                if page.rows.contains(where: { !$0.json[name.text].isEmpty }) {
                    stage.notices.warn(
                        "the kept rows replace each row's own `\(name.text)`; keep them under another name")
                }
                let pairs = try page.rows.flatMap { row -> [any Model] in
                    try Task.checkCancellation()
                    let matches = keys(in: row.json, at: own.path).flatMap { index[$0] ?? [] }.distinct().map {
                        kept.rows[$0].json
                    }
                    if matches.isEmpty { nearMisses.look(at: keys(in: row.json, at: own.path), notices: stage.notices) }
                    return (matches.isEmpty && keepsUnmatched ? [.null] : matches).map {
                        row.setting(name.text, to: $0)
                    }
                }
                var joined = page.reshaped(pairs, by: "join")
                joined.ignoresCase = page.ignoresCase || kept.ignoresCase
                joined.addColumns(of: kept, under: name.text, except: keptPath)
                return joined
            }
            return .rows(rows)
        })

    private static let joinUsage: String = "join KEPT on PATH[=PATH] [--left]"

    /// The positions of the rows that have each key.
    private static func index(of rows: [JSON], by path: JSONPath) -> [String: [Int]] {
        rows.enumerated().reduce(into: [:]) { index, entry in
            for key in keys(in: entry.element, at: path) { index[key, default: []].append(entry.offset) }
        }
    }

    private static func keys(in row: JSON, at path: JSONPath) -> [String] {
        path.values(in: row).filter { !$0.isEmpty }.map(\.keyIdentity)
    }
}

/// Notices a key that has no match only because it is typed a little differently.
private struct NearMisses {
    private let keptKeys: Dictionary<String, [Int]>.Keys
    private lazy var keptByLooseForm: [String: String] = .init(
        keptKeys.map { (Self.looseForm(of: $0), $0) }, uniquingKeysWith: min)
    private var hasWarned: Bool = false

    init(among keptKeys: Dictionary<String, [Int]>.Keys) { self.keptKeys = keptKeys }

    mutating func look(at unmatched: [String], notices: Notices) {
        for key in unmatched where !hasWarned {
            guard let near = keptByLooseForm[Self.looseForm(of: key)] else { continue }
            hasWarned = true
            notices.warn(
                "the key `\(key.singleLine.cut(to: 60))` does not match the kept `\(near.singleLine.cut(to: 60))`; "
                    + "spaces, letter case and leading zeros count")
        }
    }

    private static func looseForm(of key: String) -> String { key.trimmed.drop { $0 == "0" }.lowercased() }
}

extension Results {
    /// Shows the kept rows' columns beside these, where both have fixed ones.
    fileprivate mutating func addColumns(of kept: Results, under name: String, except key: JSONPath) {
        let nested = { (path: JSONPath) in
            JSONPath(path.isOneKey ? JSONPath.text(of: path.description, under: name) : "\(name).\(path)")
        }
        declaredPaths += [JSONPath(key: name)] + ((kept.fixedColumns ?? []) + kept.declaredPaths).map(nested)
        guard let columns = kept.fixedColumns?.filter({ $0.description != key.description }), !columns.isEmpty else {
            return addColumn(name)
        }
        chosenColumns? += columns.map(nested)
        if !ownColumns.isEmpty { ownColumns += columns.map(nested) }
    }
}
