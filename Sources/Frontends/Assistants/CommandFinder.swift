import Checker
import Failures
import JSON
import ModuleKit
import Registry
import Text

/// Ranks the commands and verbs that an assistant may use by how well they match some words.
struct CommandFinder {
    private struct Entry {
        let name: String
        let summary: String
        /// The path and the module's summary.
        var context: String = ""
        /// The names of its parameters and of its answer's fields.
        var details: String = ""
        var isRead: Bool = true
        /// How many parts its path has.
        var depth: Int = 1
    }

    private static let resultLimit: Int = 15
    /// People say `list` where descriptions say `get`.
    private static let synonyms: [String: [String]] = [
        "list": ["get", "search"], "get": ["retrieve", "list"], "show": ["get", "retrieve"], "find": ["search"],
        "create": ["post", "add"], "update": ["put", "patch"], "remove": ["delete"], "average": ["mean"],
        "filter": ["where"],
    ]

    private static let fillers: Set<String> = [
        "a", "an", "the", "my", "our", "all", "who", "what", "which", "are", "is", "of", "for", "to", "in", "how",
        "many", "do", "i", "me", "recent",
    ]
    private static let writingWords: Set<String> = [
        "create", "add", "update", "change", "set", "remove", "delete", "cancel", "send", "post", "put", "patch",
    ]

    private let entries: [Entry]

    init(_ vocabulary: Vocabulary, showsWrites: Bool) {
        let commands = vocabulary.modules.working.flatMap { module in
            module.commands.filter { $0.route.isRead || showsWrites }.map { command in
                Entry(
                    name: "\(module.name) \(command.name)",
                    summary: (command.summary.isEmpty ? command.route.path : command.summary)
                        + (command.route.isRead ? "" : " (needs write)"),
                    context: command.route.path + " " + module.summary,
                    details: (command.parameters.map(\.name) + (command.columns + command.fields).map(\.description))
                        .joined(separator: " "), isRead: command.route.isRead,
                    depth: command.route.path.split(separator: "/").count)
            }
        }
        let verbs = vocabulary.verbs.filter { $0.traits.contains(.openToAssistants) }
        entries = commands + verbs.map { Entry(name: $0.name, summary: $0.summary) }
    }

    func lines(matching text: String) -> String {
        let wanted = Array(Self.stems(of: text).distinct().filter { !Self.fillers.contains($0) }.prefix(20))
        let ranked = entries.map { (entry: $0, score: Self.score(of: $0, for: wanted)) }.filter { $0.score > 0 }.sorted
        { $0.score > $1.score }
        guard !ranked.isEmpty else { return "Nothing matches. Run `modules` to see the APIs, or `commands MODULE`." }
        let lines = ranked.prefix(Self.resultLimit).map { "\($0.entry.name): \($0.entry.summary.excerpt(160))" }
        let rest = ranked.count - lines.count
        return (lines + (rest > 0 ? ["\(rest.grouped) more, further off."] : [])).joined(separator: "\n")
    }

    /// A word counts most in the name. Among equals, a read with a short path that says least else is the one that was meant.
    private static func score(of entry: Entry, for wanted: [String]) -> Double {
        let (name, summary) = (stems(of: entry.name), stems(of: entry.summary))
        let places: [(stems: [String], weight: Double)] = [
            (name, 3), (summary, 2.5), (stems(of: entry.context), 1), (stems(of: entry.details), 0.4),
        ]
        func weight(of stem: String) -> Double { places.first { $0.stems.contains(stem) }?.weight ?? 0 }
        let sum = wanted.reduce(0) { sum, stem in
            sum + max(weight(of: stem), ((synonyms[stem] ?? []).map(weight).max() ?? 0) / 2)
        }
        let isOfWantedKind = entry.isRead != wanted.contains(where: writingWords.contains)
        // In the name, a word counts for how much of the name it is.
        let share = Double(name.count(where: wanted.contains)) / Double(max(name.count - 2, 1))
        return sum * (isOfWantedKind ? 1 : 0.6) * (1 + share)
            / (1 + Double(entry.depth) / 10 + Double(name.count) / 40 + Double(summary.count) / 200)
    }

    private static func stems(of text: String) -> [String] {
        text.lowercased().split { !$0.isLetter && !$0.isNumber }.map { word in
            word.hasSuffix("ies")
                ? word.dropLast(3) + "y" : String(word.count > 3 && word.hasSuffix("s") ? word.dropLast() : word)
        }
    }
}
