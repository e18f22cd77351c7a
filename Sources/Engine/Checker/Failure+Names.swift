import Failures
import ModuleKit
import Registry
import Rows
import Text

/// Names that are not known, each with the likeliest thing that was meant.
extension Failure {
    private static let writingVerbs: [String] = ["post", "put", "patch", "delete"]
    private static let readingWords: [String] = ["get", "list", "show", "search", "find", "view", "read", "fetch"]

    static func unknownName(_ name: String, among names: [String], modules: [Module], at span: Span?) -> Failure {
        let owner = modules.first { $0.commands.names.contains(name.lowercased()) }
        // A write is offered only for what starts like it.
        let harmless = names.filter { !writingVerbs.contains($0) || $0.prefix(2) == name.lowercased().prefix(2) }
        let suggestion =
            owner.map { "\($0.name) \(name)" } ?? Int(name).map { "show \($0)" } ?? harmless.nearest(to: name)
        return Failure(NameProblem.unknownFirstWord(name), at: span, suggestion: suggestion)
    }

    /// `words` are those after the module's name, which stands at `span`.
    static func unknownCommand(_ words: [Vocabulary.Name], of module: Module, at span: Span?) -> Failure {
        let names = module.commands.names
        let family = names.filter { $0.lowercased().hasPrefix((words.first?.text.lowercased() ?? "") + " ") }
        let length = family.isEmpty ? 1 : 2
        let choices = family.isEmpty ? names : family
        let typed = words.prefix(length).map(\.text).joined(separator: " ")
        let place = words.prefix(length).last?.span ?? span
        guard words.count >= length else {
            let start = typed.isEmpty ? module.name : module.name + " " + typed
            return Failure(NameProblem.unfinishedCommand(start, module: module.name, choices: choices), at: place)
        }
        // By spelling alone, `list-customers` is nearer to `post-customers`, which writes.
        let asksToRead = readingWords.contains(where: typed.lowercased().hasPrefix)
        let nearest = choices.nearest(to: typed).flatMap { name in
            asksToRead && names.firstIndex(of: name).map { module.commands[$0].route.isRead } == false ? nil : name
        }
        let suggestion =
            choices.matching(typed.replacing("list-", with: "get-")) ?? nearest
            ?? choices.first { $0.hasPrefix(typed) && !typed.isEmpty }
        return Failure(
            NameProblem.unknownCommand(typed, module: module.name, choices: choices), at: place, suggestion: suggestion)
    }

    static func unknownOption(_ name: String, at span: Span?) -> Failure {
        // With another first letter, it is more likely a parameter than a misspelt option.
        let alike = Option.all.map(\.spelling).filter { $0.hasPrefix(name.prefix(3).lowercased()) }
        return Failure(NameProblem.unknownOption(name), at: span, suggestion: alike.nearest(to: name))
    }

    package static func unknownVariable(_ name: String, among names: some Collection<String>, at span: Span?) -> Failure
    {
        Failure(
            NameProblem.unknownVariable(name), at: span, suggestion: names.sorted().nearest(to: name).map { "$" + $0 })
    }
}
