import Checker
import JSON
import ModuleKit
import Rows
import Runtime
import Text
import Values

extension Verb {
    static let join: Verb = .init(
        name: "join", summary: "Pair each row with the kept rows that match it",
        notes: "There is a row for each match, with the kept row under its name. The second path is the kept row's. "
            + "7 and \"7\" match, and an empty value matches nothing.",
        usage: "join KEPT on PATH[=PATH] [--left]",
        parameters: [
            .operand("kept", .keptName, "A name that `keep` gave"),
            .operand("on", .choice(["on"]), "This word, as it stands"),
            .operand("path", .path, "The path that must match, or PATH=PATH where they differ"),
        ], options: ["left"], traits: [.reshapes, .takesOnlyWords],
        examples: [
            "github followers mira-example | keep fans | count",
            "github following mira-example | join fans on login --left | fields login fans.id",
        ],
        plan: { operands, planner in
            try operands["kept"].map(planner.requireKept)
            return .transform { stage in
                .rows(try joined(in: stage))
            }
        })

    private static func joined(in stage: Invocation) throws -> RowStream {
        let (name, paths) = (stage.operands.required("kept"), stage.operands.required("path"))
        let sides = paths.text.split(separator: "=", maxSplits: 1).map(String.init)
        let kept = try stage.kept(name.text, at: name.span, need: .wholeList)
        let own = stage.column(sides.first ?? "", at: paths.span)
        let keptColumn = try stage.column(sides.last ?? "", at: paths.span).settled(by: kept)
        let table = JoinTable(
            kept, named: name.text, by: keptColumn, keepsUnmatched: stage.operands.hasFlag("left"),
            notices: stage.notices)
        return try stage.input.take().settling([own]).expanding(by: "join") {
            schema(of: $0, beside: kept.schema, named: name.text, without: keptColumn.path)
        } _: { batch in
            { [own = own.current] in table.pairing(batch, by: own, in: $0) }
        }
    }

    /// Shows the kept rows' columns beside the batch's, where both have fixed ones.
    private static func schema(of batch: Batch, beside kept: Schema, named name: String, without key: JSONPath)
        -> Schema
    {
        func nested(_ path: JSONPath) -> JSONPath {
            JSONPath(path.isOneKey ? JSONPath.text(of: path.description, under: name) : "\(name).\(path)")
        }
        var schema = batch.schema
        let columns = (kept.fixedColumns ?? []).filter { $0.description != key.description }
        schema.add(columns.isEmpty || schema.fixedColumns == nil ? [JSONPath(key: name)] : columns.map(nested))
        schema.know([JSONPath(key: name)] + kept.known.map(nested))
        schema.adopt(kept, under: name, beside: batch)
        return schema
    }
}
