import JSON
import ModuleKit

extension Verb {
    static let help: Verb = .init(
        name: "help", summary: "Explain a module, a command, a verb, or `options`",
        parameters: [.operand("name", Lookup.topic.kind, "What to explain", .repeatable)],
        traits: [.takesOnlyWords, .staysOutOfTranscript],
        examples: ["help nyt search", "help where", "help options"],
        action: .run { operands, context in
            let page = try context.session.registry.helpPage(
                operands.values.map(\.text), spans: operands.values.map(\.span))
            if context.isLastStage {
                try context.printer.write { try page.write(to: $0, style: context.printer.style) }
            }
        })

    static let modules: Verb = .init(
        name: "modules", summary: "List the modules, as results", traits: .makesResults, examples: ["modules"],
        action: .run { _, context in
            let rows = context.session.registry.summaries.map {
                JSON(object: [("name", JSON($0)), ("summary", JSON($1))])
            }
            try context.produce(Results(records: rows))
        })

    static let commands: Verb = .init(
        name: "commands", summary: "List a module's commands, as results",
        parameters: [.operand("module", .module, "The module")],
        traits: .makesResults, examples: ["commands github | where path ~ search"],
        action: .run { operands, context in
            let rows = try context.module(operands.required("module")).commands.map { command -> JSON in
                [
                    "name": JSON(command.name), "method": JSON("\(command.route.method)"),
                    "path": JSON(command.route.path),
                    "summary": JSON(command.summary),
                ]
            }
            try context.produce(Results(records: rows, columns: ["name", "method", "path", "summary"]))
        })
}
