import Failures
import Language
import ModuleKit

/// A request that is valid, but probably not what was meant.
package enum UsageWarning: Problem, Equatable {
    case redirectionIsSearched(String)
    case wideMarkIsSearched(String)
    case optionIsNotSent(String)
    /// In a module's own words.
    case fromModule(String)

    package var wording: Wording {
        switch self {
        case .redirectionIsSearched(let word): "`\(word)` is a search word here; `| save FILE` writes a file"
        case .wideMarkIsSearched(let word):
            "`\(word)` is a search word here; a pipe or a parameter needs the narrow | or ="
        case .optionIsNotSent(let name): "--\(name) is apish's own and is not sent; the API's parameter is \(name)="
        case .fromModule(let words): Wording(words)
        }
    }
}

extension Call {

    var warnings: [UsageWarning] {
        guard isRequest else { return [] }
        let searchWords = bindings.lazy.flatMap { $0.parameter.position.takesWords ? $0.words : [] }
        return searchWords.compactMap { $0.keyword.flatMap(Self.warning) }
            + options.compactMap { warning(about: $0.option) }
    }

    private static func warning(aboutSearchWord word: String) -> UsageWarning? {
        if word == ">" || word == ">>" { return .redirectionIsSearched(word) }
        return word.contains("｜") || word.contains("＝") ? .wideMarkIsSearched(word) : nil
    }

    private func warning(about option: Option) -> UsageWarning? {
        guard option.scope == .request, ["all", "limit"].contains(option.name), request?.command.paging == nil,
            parameters.contains(where: { $0.name == option.name })
        else { return nil }
        return .optionIsNotSent(option.name)
    }
}

extension Parameter.Position {
    package var takesWords: Bool { if case .words = self { true } else { false } }
}
