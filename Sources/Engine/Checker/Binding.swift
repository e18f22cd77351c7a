import Failures
import Language
import ModuleKit

/// The words that give a parameter one value.
package struct Binding: Sendable {
    package enum Form: Sendable {
        /// `name=value`, or a plain word.
        case text
        /// `name:=JSON`.
        case json
        /// `name@FILE`, or any value of a parameter that takes a file.
        case upload
    }

    package let parameter: Parameter
    /// The parameter's name, or `name[member]`.
    package let name: String
    package let words: [Word]
    package let form: Form
    /// Whether its command takes any name, and does not declare this one.
    package var isFree: Bool = false

    init(parameter: Parameter, name: String, words: [Word], form: Form = .text) {
        self.parameter = parameter
        self.name = name
        let takesFile = form == .text && parameter.kind.shape == .upload && name == parameter.name
        self.form = takesFile ? .upload : form
        self.words = takesFile ? words.map(Self.droppingAtSign) : words
    }

    /// `name=@FILE` means the same as `name=FILE`.
    private static func droppingAtSign(_ word: Word) -> Word {
        guard word.bare.hasPrefix("@") else { return word }
        return word.split(at: "@", greedy: false)?.right ?? word
    }
}

extension Word {
    /// The word as `name:=JSON` or `name@FILE`. Only its bare start can make it one, never an expansion.
    var markedAssignment: (name: String, form: Binding.Form, value: Word)? {
        guard let (left, mark, right) = split(at: "=@", greedy: false), let typed = left.keyword, typed != bare else {
            return nil
        }
        if mark == "@" { return (typed, .upload, right) }
        return typed.hasSuffix(":") && typed.count > 1 ? (String(typed.dropLast()), .json, right) : nil
    }

    /// Throws if an expansion stands in the middle of code, where its text could change the meaning.
    func checkExpansionIsWhole(in what: String) throws {
        guard hasExpansions, onlyExpansion == nil else { return }
        throw Failure(UsageProblem.expansionInCode(what), at: span)
    }
}
