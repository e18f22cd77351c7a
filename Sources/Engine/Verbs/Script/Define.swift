import Checker
import Essentials
import Failures
import Language
import Manifests
import ModuleKit
import Platform
import Registry
import Runtime

extension Verb {
    private static let defineUsage: String = "define NAME [PARAM[=DEFAULT]…] as LINE"

    static let define: Verb = .init(
        name: "define", summary: "Make a command of the rest of the line",
        notes:
            "Rows flow into it and out of it, and its variables are its own. A script named NAME.apish in a plugins' folder is such a command too.",
        usage: defineUsage,
        parameters: [.operand("word", .text, "A name, parameters, `as` and a line", [.required, .repeatable])],
        options: ["keep"],
        traits: [.takesOnlyWords, .expandsItself],
        examples: ["define best n=3 as sort stargazers_count desc | take $n", "github repos mira-example | best 2"],
        plan: { operands, planner in
            let words = operands.call.operandWords
            guard words.count >= 3, words[words.count - 2].keyword?.lowercased() == "as",
                let name = words[0].keyword?.lowercased(), let line = words.last?.literal,
                name.wholeMatch(of: /[a-z][a-z0-9_-]*/) != nil
            else { throw Failure(UsageProblem.wrongForm(usage: defineUsage), at: words.covering) }
            let inputs = try words.dropFirst().dropLast(2).map { try Definition.Input([$0]) }
            let definition = try Definition(
                named: name, script: Definition.script(inputs: inputs, line: line), origin: name)
            try planner.add(definition)
            return .configure { stage, session, effects in
                guard stage.operands.hasFlag("keep") else { return .nothing }
                try effects.require(.writeFile)
                let file = try session.vocabulary.modules.plugins.install(script: definition.text, named: name)
                effects.noteLastingChange()
                stage.notices.note("Kept \(name) in \(file.path).")
                return .nothing
            }
        })

    static let param: Verb = .init(
        name: "param", summary: "Declare a parameter, at the top of a script",
        notes:
            "`apish -f FILE WORD… name=value…` fills them, in order or by name, and --help lists them with the comments beside them.",
        usage: "param NAME [= DEFAULT]",
        parameters: [.operand("word", .text, "A name, and perhaps = and a value", [.required, .repeatable])],
        traits: [.takesOnlyWords, .expandsItself, .openToAssistants],
        examples: ["param topic = congress", "nyt search $topic"],
        plan: { operands, planner in
            let input = try Definition.Input(operands.call.operandWords)
            planner.define(input.name)
            return .remember { stage, memory in
                guard !stage.expander.variableNames.contains(input.name) else { return .nothing }
                guard let usual = input.usual else { throw Failure(VerbProblem.parameterHasNoValue(input.name)) }
                try await memory.define(input.name) { .text(usual) }
                return .nothing
            }
        })
}
