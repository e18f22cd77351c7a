import Failures

/// A name that is not known, or cannot be used.
package enum NameProblem: Problem {
    case missingCommand
    case startsWithExpansion
    case unknownFirstWord(String)
    case unknownModule(String)
    case unknownCommand(String, module: String, choices: [String])
    case unfinishedCommand(String, module: String, choices: [String])
    case unknownParameter(String, of: String)
    case unknownOption(String)
    case unknownSetting(String)
    case unknownVariable(String)
    case unknownKeptName(String)
    case unknownPlugin(String)
    case builtInCannotBeRemoved(String)
    case builtInName(String)
    case manifestExists(path: String)

    package var wording: Wording {
        switch self {
        case .missingCommand: "a command is missing"
        case .startsWithExpansion:
            Wording("a line starts with a module or a verb, not an expansion", advice: "`echo` prints a value.")
        case .unknownFirstWord(let name):
            Wording("there is no module or verb `\(name)`", unlessSuggested: Self.advice(forFirstWord: name))
        case .unknownModule(let name): "there is no module `\(name)`"
        case .unknownCommand(let name, let module, let choices):
            Wording("\(module) has no command `\(name)`", unlessSuggested: Self.list(choices, of: module))
        case .unfinishedCommand(let start, let module, let choices):
            Wording("\(start) needs one more word", advice: Self.list(choices, of: module))
        case .unknownParameter(let name, let owner):
            Wording(
                "\(owner) has no parameter `\(name)`",
                unlessSuggested: "`help \(owner)` lists them. To use this as a plain word, put it in quotes.")
        case .unknownOption(let name):
            Wording(
                "there is no option \(name)",
                unlessSuggested: "A parameter of the API has no dashes: \(name.dropFirst(2))=VALUE.")
        case .unknownSetting(let name): "there is no setting `\(name)`"
        case .unknownVariable(let name):
            Wording(
                "there is no variable $\(name)",
                unlessSuggested: "Set it with `let` or --var. A field is $1.\(name), or $.\(name) in `each`; "
                    + "a plain $ goes in single quotes.")
        case .unknownKeptName(let name) where name.contains("."):
            Wording("no results are kept as `\(name)`", advice: "For a file, first `load \(name) | keep NAME`.")
        case .unknownKeptName(let name): "no results are kept as `\(name)`"
        case .unknownPlugin(let name): "there is no plugin `\(name)`"
        case .builtInCannotBeRemoved(let name): "`\(name)` is built in, and cannot be removed"
        case .builtInName(let name): "`\(name)` is a built-in name"
        case .manifestExists(let path): "\(path) is there already; add --force to replace it"
        }
    }

    private static func advice(forFirstWord name: String) -> String {
        if name.contains(where: \.isWhitespace) { return "Each argument is one word; for a whole line, use -c 'LINE'." }
        if name.contains("://") { return "`get URL` fetches an address." }
        let looksLikeFile = name.contains(".") || name.contains("/")
        return looksLikeFile ? "`apish -f FILE` and `source FILE` run a script." : "`help` lists them."
    }

    private static func list(_ choices: [String], of module: String) -> String {
        choices.count <= 20 ? "There are: \(choices.joined(separator: ", "))." : "`commands \(module)` lists them."
    }
}
