import Language
import ModuleKit
import Text

/// Names that are not known, each with the likeliest thing that was meant.
extension Failure {
    /// What people who know other shells will try.
    private static let synonyms: [String: String] = [
        "?": "help", "cat": "show", "clear": "!clear", "curl": "get", "export": "save", "filter": "where",
        "first": "take", "grep": "where", "group": "count by", "head": "take", "import": "plugin import", "jq": "!jq",
        "limit": "take", "ls": "modules", "more": "next", "plugins": "plugin", "print": "echo", "q": "exit",
        "quit": "exit", "read": "show", "select": "fields", "undo": "back", "uniq": "unique", "view": "show",
    ]

    static func unknownName(_ name: String, among names: [String], modules: [Module], at span: Span?) -> Failure {
        let owner = modules.first { $0.commands.names.contains(name.lowercased()) }
        let suggestion =
            synonyms[name.lowercased()] ?? owner.map { "\($0.name) \(name)" } ?? Int(name).map { "show \($0)" }
            ?? names.nearest(to: name)
        let advice =
            if name.contains(where: \.isWhitespace) {
                "Each argument is one word; for a whole line, use -c 'LINE'."
            } else if name.contains("://") {
                "`get URL` fetches an address."
            } else if name.contains(".") || name.contains("/") {
                "`apish -f FILE` and `source FILE` run a script."
            } else {
                "`help` lists them."
            }
        return .mistake(
            "there is no module or verb `\(name)`", at: span, suggestion: suggestion,
            advice: suggestion == nil ? advice : nil)
    }

    /// `words` are those after the module's name, which stands at `span`.
    static func unknownCommand(_ words: [Registry.Name], of module: Module, at span: Span?) -> Failure {
        let names = module.commands.names
        let family = names.filter { $0.lowercased().hasPrefix((words.first?.text.lowercased() ?? "") + " ") }
        let length = family.isEmpty ? 1 : 2
        let choices = family.isEmpty ? names : family
        let list =
            choices.count <= 20
            ? "There are: \(choices.joined(separator: ", "))." : "`commands \(module.name)` lists them."
        let typed = words.prefix(length).map(\.text).joined(separator: " ")
        let place = words.prefix(length).last?.span ?? span
        guard words.count >= length else {
            let start = typed.isEmpty ? module.name : module.name + " " + typed
            return .mistake("\(start) needs one more word", at: place, advice: list)
        }
        // By spelling alone, `list-customers` is nearer to `post-customers`, which writes.
        let suggestion =
            choices.matching(typed.replacing("list-", with: "get-")) ?? choices.nearest(to: typed)
            ?? choices.first { $0.hasPrefix(typed) && !typed.isEmpty }
        return .mistake(
            "\(module.name) has no command `\(typed)`", at: place, suggestion: suggestion,
            advice: suggestion == nil ? list : nil)
    }

    static func unknownOption(_ name: String, at span: Span?) -> Failure {
        // With another first letter, it is more likely a parameter than a misspelt option.
        let suggestion = Option.all.map(\.spelling).filter { $0.hasPrefix(name.prefix(3).lowercased()) }.nearest(
            to: name)
        let advice = "A parameter of the API has no dashes: \(name.dropFirst(2))=VALUE."
        return .mistake(
            "there is no option \(name)", at: span, suggestion: suggestion, advice: suggestion == nil ? advice : nil)
    }

    static func unknownVariable(_ name: String, among names: some Collection<String>, at span: Span?) -> Failure {
        let suggestion = names.sorted().nearest(to: name).map { "$" + $0 }
        let advice =
            "Set it with `let` or --var. A field is $1.\(name), or $.\(name) in `each`; "
            + "a plain $ goes in single quotes."
        return .mistake(
            "there is no variable $\(name)", at: span, suggestion: suggestion, advice: suggestion == nil ? advice : nil)
    }
}
