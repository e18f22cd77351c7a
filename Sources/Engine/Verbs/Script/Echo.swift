import Checker
import Language
import ModuleKit
import Platform
import Runtime

extension Verb {
    static let echo: Verb = .init(
        name: "echo", summary: "Print words",
        notes: "The text goes to a following program, or to `save` of a .txt or .md file.",
        parameters: [.operand("word", .text, "Text, fields and variables", .repeatable)],
        traits: [.takesOnlyWords, .runsPerRow, .openToAssistants],
        examples: ["github search users tom | echo the third is $3.login"],
        action: .transform { stage in
            warnOfRedirection(in: stage.call.operandWords, notices: stage.notices)
            return .text(.lines([stage.operands.values.map(\.text).joined(separator: " ")]))
        })

    static func warnOfRedirection(in words: [Word], notices: Notices) {
        guard let file = fileAfterRedirection(in: words) else { return }
        notices.warn(VerbProblem.redirectionIsAWord(file: file))
    }

    /// The name in a closing `> FILE` or `>>FILE`, which a system shell would have written to.
    private static func fileAfterRedirection(in words: [Word]) -> String? {
        guard let mark = words.suffix(2).first(where: { $0.bare.hasPrefix(">") }), let last = words.last,
            mark.span == last.span || mark.keyword?.allSatisfy({ $0 == ">" }) == true
        else { return nil }
        let name = String(last.text { _ in "…" }.drop { $0 == ">" })
        return name.contains("/") || File(name).lowercasedExtension.first?.isLetter == true ? name : nil
    }
}
