import Failures

/// Words that do not fit the command, verb or option that they were given to.
package enum UsageProblem: Problem {
    case badPathPart(String)
    case expansionInCode(String)
    case missing(placeholder: String, of: String, usage: String)
    case wrongForm(usage: String)
    case givenTwice(String)
    case givenAsWordsAndByName(String)
    case variableForParameter(String)
    case extraWord(String, of: String, usage: String)
    /// `quoted` is how the parameter could have been meant, if its value may have spaces.
    case plainWordAfterParameter(String, quoted: String?)
    case needsRequest(verb: String)
    case notARequest(verb: String)

    case optionNeedsValue(String, placeholder: String)
    case optionNeedsRequest(String, not: String)
    case optionNotTaken(String, by: String)
    case optionOnlyAtStart(String)
    case optionNeedsCommand(String)
    case eitherOr(String, String)
    case commandAndScript
    case closedToAssistants(String)
    case writeByAssistant(String)
    case settingWithDashes
    case notSettable(String)

    case needsComparison(verb: String, usage: String)
    case unknownOperator(String, among: [String])
    case missingValue(after: String)
    case extraValue(verb: String)
    case constantTest(name: String)
    case noBrackets

    package var wording: Wording {
        switch self {
        case .badPathPart(let text): "a part of the URL's path cannot be \(text.isEmpty ? "empty" : "`\(text)`")"
        case .expansionInCode(let what):
            Wording(
                "an expansion inside \(what) could change its meaning; pass the value as name=$.field or name:=$.field",
                advice: "In single quotes, $ is an ordinary character.")
        case .missing(let placeholder, let owner, let usage):
            Wording("\(owner) needs \(placeholder)", advice: "Usage: " + usage)
        case .wrongForm(let usage): "write it as `\(usage)`"
        case .givenTwice(let name): "\(name) is given twice"
        case .givenAsWordsAndByName(let name): "\(name) is given twice: as plain words and by its name"
        case .variableForParameter(let name): "$\(name) is read as a variable; the parameter is typed without the $"
        case .extraWord(let word, let owner, let usage):
            Wording(
                "`\(word)` is one word too many for \(owner)",
                advice: word == "|" ? "Each argument is one word; for a pipeline, use -c 'LINE'." : "Usage: " + usage)
        case .plainWordAfterParameter(let word, let quoted):
            Wording(
                "the plain word `\(word)` stands after a parameter",
                advice: "Put plain words first" + (quoted.map { ", or quote a value that has spaces: \($0)" } ?? "."))
        case .needsRequest(let verb): "\(verb) needs a request, such as `\(verb) github user $.login`"
        case .notARequest("each"):
            "each takes a module's command, a request such as `get`, a command of your own, or `echo`"
        case .notARequest(let verb): "\(verb) takes a module's command, or a request such as `get`"

        case .optionNeedsValue(let name, let placeholder): "\(name) needs a value: \(placeholder)"
        case .optionNeedsRequest(let name, let verb): "\(name) belongs beside a request, and `\(verb)` is none"
        case .optionNotTaken(let name, let verb): "`\(verb)` does not take \(name)"
        case .optionOnlyAtStart(let name): "\(name) can be given only when apish starts"
        case .optionNeedsCommand(let name):
            "\(name) belongs beside one command; in a script, put it on that command's line"
        case .eitherOr(let first, let second): "give \(first) or \(second), not both"
        case .closedToAssistants(let what): "\(what) is not open to assistants; `find` lists what is"
        case .writeByAssistant(let name):
            "`\(name)` writes, which takes the tool `write`; the user offers that with --allow-writes"
        case .commandAndScript: "give a command or a script, not both; --var NAME=VALUE passes a value to a script"
        case .settingWithDashes: "set takes an option's name without its dashes"
        case .notSettable(let name): "--\(name) cannot be set for a session"

        case .needsComparison(let verb, let usage):
            Wording("\(verb) needs a comparison, such as `a >= 5`", advice: "Usage: " + usage)
        case .unknownOperator(let text, let known):
            "`\(text)` is no operator; there are \(known.joined(separator: " "))"
        case .noBrackets:
            Wording(
                "tests cannot stand in brackets",
                advice: "`and` binds tighter than `or`, and a second `where` narrows further.")
        case .missingValue(let mark): "a value is missing after \(mark); '' is the empty one"
        case .extraValue(let verb):
            Wording(
                "\(verb) takes one value in each comparison",
                unlessSuggested: "Put quotes around a value that has spaces, and `and` or `or` between comparisons.")
        case .constantTest(let name):
            Wording(
                "no row has `\(name)`, so this test could never vary",
                unlessSuggested: "A variable is $\(name), and `fields` lists the paths.")
        }
    }
}
