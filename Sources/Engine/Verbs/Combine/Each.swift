import Checker
import Language
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let each: Verb = .init(
        name: "each", summary: "Make a request, or a line of text, for every row",
        notes:
            "$.PATH is a field of the row. Several reads run at once, and writes one at a time (--jobs); their results are joined in the "
            + "order of the rows. A failure stops it; with --keep-going, the other rows pass on. With --as, a failed row "
            + "then stays too, with null for its answer and the reason under NAME_error.",
        usage: "each COMMAND… [--as NAME] | each echo WORD…", options: ["as"],
        traits: [.reshapes, .takesRequest, .expandsPerRow],
        examples: [
            "github search users tom | take 3 | each github user $.login | fields login followers",
            "each github repos $.login --as repos | fields login repos.name",
            "each echo \"$.login has $.followers followers\"",
        ],
        action: .fetch { stage, requester in
            guard let call = stage.call.inner else { return .nothing }
            guard call.isRequest else { return .text(try lines(of: call.operandWords, forRowsOf: stage)) }
            if !call.words.flatMap(\.expansions).contains(where: \.isCurrentRow) {
                stage.notices.warn(VerbProblem.sameRequestForEveryRow)
            }
            return try await requester.requestForEachRow(
                call, of: stage.input, under: stage.operands.option("as")?.text)
        })

    private static func lines(of words: [Word], forRowsOf stage: Invocation) throws -> TextOutput {
        warnOfRedirection(in: words, notices: stage.notices)
        let paths = RowPaths(in: words)
        return .lineForEachRow(try stage.input.peek().settling(paths.columns)) { row in
            let text = try words.map { try stage.expander.expand($0, row: paths.current(row.json)) }.joined(
                separator: " ")
            // A line break in a field would make two rows of one.
            return text.contains(where: \.isNewline)
                ? text.split(whereSeparator: \.isNewline).joined(separator: " ") : text
        }
    }
}
