import Checker
import Guide
import JSON
import ModuleKit
import Registry
import Rows
import Runtime

extension Verb {
    static let help: Verb = .init(
        name: "help", summary: "Explain a module, a command, a verb, `options`, or a part of the language",
        parameters: [.operand("name", .init("topic", shape: .helpTopic), "What to explain", .repeatable)],
        traits: [.takesOnlyWords, .staysOutOfTranscript, .openToAssistants],
        examples: ["help nyt search", "help where", "help options"],
        action: .describe { stage, vocabulary in
            let words = stage.operands.values
            return .text(.help(try vocabulary.helpPage(words.map(\.text), spans: words.map(\.span))))
        })

    static let modules: Verb = .init(
        name: "modules", summary: "List the modules, as results", traits: [.makesResults, .openToAssistants],
        examples: ["modules"],
        action: .describe { _, vocabulary in
            .rows(
                Batch(
                    records: vocabulary.moduleList.map {
                        [
                            "name": JSON($0.name), "summary": JSON($0.summary), "subject": JSON($0.subject),
                            "needs_key": JSON($0.needsKey),
                        ]
                    }))
        })

    static let commands: Verb = .init(
        name: "commands", summary: "List a module's commands, as results", parameters: [.module],
        traits: [.makesResults, .openToAssistants], examples: ["commands github | where path ~ search"],
        action: .describe { stage, vocabulary in
            let records = try vocabulary.module(stage.operands.required("module")).commands.map { command -> JSON in
                [
                    "name": JSON(command.name), "method": JSON("\(command.route.method)"),
                    "path": JSON(command.route.path),
                    "summary": JSON(command.summary),
                ]
            }
            return .rows(Batch(records: records, columns: ["name", "method", "path", "summary"]))
        })
}

extension Parameter {
    static let module: Parameter = .operand("module", .module, "The module")
}

extension Vocabulary {
    func module(_ name: Operand) throws -> Module { try modules.requireModule(named: name.text, at: name.span) }
}
