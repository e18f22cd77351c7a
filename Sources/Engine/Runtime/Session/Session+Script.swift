import Checker
import Failures
import Language
import ModuleKit
import Platform
import Registry
import Text
import Values

extension Session {
    /// Runs a script as the whole session, with the program's arguments for its parameters.
    package func run(script text: String, named name: String) async -> ScriptOutcome {
        var line = launchSettings.start.scriptArguments ?? Line(arguments: [])
        var definition: Definition?
        do {
            let script = try self.definition(ofScript: text, named: name)
            definition = script
            // The arguments are read as a call of the script, as if it were a command.
            let head = Word(parts: [.bare(script.name)], span: Span(line: 1, columns: 0..<0))
            line.stages = [.words([head] + line.stages.flatMap(\.words))]
            guard try setParameters(of: script, from: line.stages[0]) else { return await run(line) }
        } catch {
            reportWrongArguments(error, on: line, of: definition)
            return ScriptOutcome(status: .mistake)
        }
        return await run(text, from: .script(name), isWholeSession: true)
    }

    private func definition(ofScript text: String, named name: String) throws -> Definition {
        // A dot keeps the name apart from those of verbs and modules.
        let fileName = File(name).name.lowercased()
        let commandName = fileName.contains(".") ? fileName : "./" + fileName
        // A module's name comes before a verb's, so with one called `param`, no script declares parameters.
        let declaresParameters = !vocabulary.modules.names.contains("param")
        return try Definition(named: commandName, script: declaresParameters ? text : "", origin: name)
    }

    /// Returns false if the arguments ask for something else, as `--help` does.
    private func setParameters(of script: Definition, from stage: Stage) throws -> Bool {
        vocabulary.define(script, given: Set(workspace.variables.keys))
        let call = try Call(stage, vocabulary: vocabulary)
        guard call.name == script.name else { return false }
        for operand in try Operands(call, today: host.calendar.today, expand: \.literal).values {
            workspace.variables[operand.name] = .text(operand.text)
        }
        vocabulary.undefine(script.name)
        return true
    }

    private func reportWrongArguments(_ error: any Error, on line: Line, of script: Definition?) {
        var failure = Failure(wrapping: error)
        if line.text.isEmpty { failure.span = nil }
        report(failure, on: line, origin: .arguments)
        if let names = script?.inputs.map(\.name).joinedIfAny(", ") {
            frontend.reporter.note("Add --help to see what goes in \(names).")
        }
    }
}
