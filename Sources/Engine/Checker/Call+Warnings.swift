import Language
import ModuleKit

extension Call {
    /// Warnings about a request that is valid, but probably not what was meant.
    var warnings: [String] {
        guard isRequest else { return [] }
        let searchWords = bindings.lazy.flatMap { $0.parameter.position.takesWords ? $0.words : [] }
        return searchWords.compactMap { $0.keyword.flatMap(Self.warning) }
            + options.compactMap { warning(about: $0.option) }
    }

    private static func warning(aboutSearchWord word: String) -> String? {
        if word == ">" || word == ">>" { return "`\(word)` is a search word here; `| save FILE` writes a file" }
        // Every full-width form starts with this byte, which spares other words the search.
        guard word.utf8.contains(0xEF), word.contains("｜") || word.contains("＝") else { return nil }
        return "`\(word)` is a search word here; a pipe or a parameter needs the narrow | or ="
    }

    private func warning(about option: Option) -> String? {
        guard option.scope == .request, ["all", "limit"].contains(option.name), request?.command.paging == nil,
            parameters.contains(where: { $0.name == option.name })
        else { return nil }
        return "\(option.spelling) is apish's own and is not sent; the API's parameter is \(option.name)="
    }
}

extension Parameter.Position {
    package var takesWords: Bool { if case .words = self { true } else { false } }
}
