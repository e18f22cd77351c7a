import Checker
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Runtime

extension Verb {
    static let through: Verb = .init(
        name: "through", summary: "Send the rows through a program, and take its output as the new rows",
        notes: "No shell reads the words, and every word after the program's name is the program's. "
            + "It gets the rows as JSON, and may write JSON or JSON Lines.",
        usage: "through PROGRAM [WORD…]",
        parameters: [.operand("word", .text, "The program and its arguments", [.required, .repeatable])],
        traits: [.takesOnlyWords, .passesWordsOn, .makesResults],
        examples: ["github search users tom | fields login | through tr a-z A-Z"],
        action: .reachOut { stage, effects in
            try effects.require(.startProgram)
            let input = stage.input.exists ? try await stage.input.all() : nil
            var program = Program(
                words: stage.operands.values.map(\.text), input: try input?.encoded(as: .json) ?? [],
                environment: effects.environment.variables)
            program.output = .captured(limit: stage.settings.maximumBody)
            let (status, output) = try effects.run(program)
            guard status == 0 else { throw Failure(SystemProblem.programFailed(status: status)) }
            do {
                let isBlank = output.allSatisfy { $0 <= 0x20 }
                var results =
                    isBlank
                    ? Batch([]) : Decoded(try JSON(parsingOneOrSeveral: output, allowingScalars: true)).batch
                // One line of JSON Lines is a list of one, if a list went in.
                results.provenance.isRecord = results.provenance.isRecord && input?.provenance.isRecord == true
                results.provenance.shortfall = input?.provenance.shortfall
                results.provenance.origin = stage.operands.values.first?.text

                return .rows(results)
            } catch {
                throw Failure(SystemProblem.programGaveNoJSON(reason: "\(error)"))
            }
        })
}
