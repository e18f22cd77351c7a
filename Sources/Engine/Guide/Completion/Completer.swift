import Checker
import JSON
import Language
import ModuleKit
import Platform
import Registry
import Rows
import Text
import Values

/// Completes from the same declarations that checking reads.
package struct Completer {
    typealias Candidate = Completions.Candidate

    /// What the session has at hand.
    package struct Surroundings {
        let vocabulary: Vocabulary
        let environment: Environment
        let results: Batch?
        let kept: [String: Batch]
        let variables: [String]
        let profiles: [String]
        /// At the prompt, the options of the start are of no more use.
        let isAtPrompt: Bool

        package init(
            vocabulary: Vocabulary, environment: Environment, results: Batch?, kept: [String: Batch],
            variables: [String], profiles: [String] = [], isAtPrompt: Bool
        ) {
            self.vocabulary = vocabulary
            self.environment = environment
            self.results = results
            self.kept = kept
            self.variables = variables
            self.profiles = profiles
            self.isAtPrompt = isAtPrompt
        }
    }

    let surroundings: Surroundings
    private let cursor: String
    private let stages: [Stage]

    package init(before cursor: String, in surroundings: Surroundings) {
        self.surroundings = surroundings
        self.cursor = cursor
        stages = Script.stages(beforeCursor: cursor)
    }

    var vocabulary: Vocabulary { surroundings.vocabulary }

    /// What the stage under the cursor will act on. After a request that is still to be sent, only its paths are known.
    var results: Batch? {
        let calls = stages.dropLast().compactMap { try? Call($0, vocabulary: vocabulary) }
        guard let source = calls.last(where: { ($0.inner ?? $0).isRequest || $0.verb?.name == "use" }) else {
            return surroundings.results
        }
        guard let command = (source.inner ?? source).request?.command else {
            return source.operandWords.first?.literal.flatMap { surroundings.kept[$0] }
        }
        guard command.columns != surroundings.results?.schema.fixedColumns else { return surroundings.results }
        return Batch([], schema: Schema(declaring: command.columns, alsoKnowing: command.fields))
    }

    package var completions: Completions {
        guard var words = stages.last?.words, let last = words.popLast(),
            last.span.columns.upperBound > cursor.unicodeScalars.count
        else { return Completions(typed: "", candidates: []) }
        let typed = String(cursor.unicodeScalars.dropFirst(last.span.columns.lowerBound))
        // Without the letter that `Script.stages(beforeCursor:)` put at the cursor.
        let text = last.literal.map { String($0.unicodeScalars.dropLast()) }
        let candidates = text.map { self.candidates(for: $0, after: words) } ?? []
        return Completions(typed: typed, candidates: candidates.isEmpty ? expansions(for: typed) : candidates)
    }

    private func candidates(for text: String, after all: [Word]) -> [Candidate] {
        let scan = OptionScan(all, withRequestShorts: sendsRequest(all))
        if let option = scan.unfinished { return values(of: option.kind, for: text) }
        var words = scan.words
        var found = try? vocabulary.target(of: words.names)
        var outerOptions: [String] = []
        if case .verb(let verb)? = found?.target, verb.traits.contains(.takesRequest) {
            words.removeFirst()
            outerOptions = verb.options
            if words.isEmpty { return firstWords(for: text) { $0.command != nil || $0.traits.contains(.runsPerRow) } }
            found = try? vocabulary.target(of: words.names)
        }
        if text.hasPrefix("--") || text == "-" {
            return options(for: text, target: found?.target, besides: outerOptions)
        }
        let names = self.names(for: text, after: words.compactMap(\.literal))
        guard let found else { return names }
        let operands = Array(words.dropFirst(found.length))
        if sendsRequest(words), let mark = text.firstIndex(of: "@"), !text[..<mark].contains(where: "=/".contains) {
            return values(of: .file, for: String(text[mark...].dropFirst())).map {
                Candidate(
                    prefix: String(text[...mark]), value: $0.value, isWhole: $0.isWhole, needsQuotes: $0.needsQuotes)
            }
        }
        switch found.target {
        case .request(_, let command): return names + parameters(command.parameters, for: text, after: operands)
        case .verb(let verb) where verb.parameters.first?.name == "test": return test(for: text, after: operands)
        case .verb(let verb) where verb.command?.form == .graphQL && operands.isEmpty:
            return values(of: .module, for: text)
        case .verb(let verb) where verb.name == "join" && text.contains("="):
            let own = text.prefix { $0 != "=" } + "="
            return paths(in: surroundings.kept[operands.first?.literal ?? ""], for: String(text.dropFirst(own.count)))
                .map {
                    Candidate(prefix: String(own), value: $0.value, isWhole: $0.isWhole, summary: $0.summary)
                }
        case .verb(let verb): return names + parameters(verb.parameters, for: text, after: operands)
        case .program: return []
        }
    }

    /// Whether the words name a request that takes no free text, where `-H` and `name@FILE` have a meaning.
    private func sendsRequest(_ words: [Word]) -> Bool {
        switch try? vocabulary.target(of: words.names).target {
        case .request(_, let command)?: !command.parameters.contains(where: \.position.takesWords)
        case .verb(let verb)?: verb.command != nil
        case .program?, nil: false
        }
    }

    /// The next word of a module's, a command's or a verb's name.
    func names(for text: String, after words: [String]) -> [Candidate] {
        guard let first = words.first else { return firstWords(for: text) { _ in true } }
        guard let module = try? vocabulary.module(named: first) else {
            return Self.following(words, among: vocabulary.verbs.map(\.name), for: text) {
                vocabulary.verbs[$0].summary
            }
        }
        let names = module.commands.names
        let offered = Self.following(Array(words.dropFirst()), among: names, for: text) { module.commands[$0].summary }
        guard offered.isEmpty, words.count == 1 else { return offered }
        if "api".hasPrefix(text.lowercased()) {
            return [Candidate(value: "api", summary: Command.api(of: module).summary)]
        }
        // An imported command starts with its verb, and people think of its noun.
        return names.indices.filter { names[$0].contains("-" + text.lowercased()) }.map {
            Candidate(value: names[$0], summary: module.commands[$0].summary)
        }
    }

    private func firstWords(for text: String, where isOffered: (Signature) -> Bool) -> [Candidate] {
        let modules = Self.offer(vocabulary.modules.names, for: text) { try? vocabulary.module(named: $0)?.summary }
        let verbs = vocabulary.verbs.filter { !$0.name.contains(" ") && isOffered($0) }.map(\.name)
        return (modules + Self.offer(verbs, for: text) { vocabulary.verb(named: $0)?.summary }).distinct(by: \.value)
    }

    private static func following(_ before: [String], among names: [String], for text: String, summary: (Int) -> String)
        -> [Candidate]
    {
        names.indices.compactMap { position -> Candidate? in
            let parts = names[position].split(separator: " ").map(String.init)
            guard parts.count > before.count, parts.starts(with: before.map { $0.lowercased() }),
                parts[before.count].lowercased().hasPrefix(text.lowercased())
            else { return nil }
            return Candidate(
                value: parts[before.count], summary: parts.count == before.count + 1 ? summary(position) : nil)
        }
        .distinct(by: \.value)
    }

    /// A path, an operator, a value that the rows have, and then `and` or `or`.
    private func test(for text: String, after words: [Word]) -> [Candidate] {
        let clause = words.reversed().prefix { !["and", "or"].contains($0.keyword) }.reversed().filter {
            $0.keyword != "not"
        }
        switch clause.count {
        case 0: return values(of: .path, for: text)
        case 1: return Self.offer(Operator.allCases.map(\.rawValue), for: text)
        case 2: return values(at: JSONPath(clause[0].literal ?? ""), for: text)
        default: return Self.offer(["and", "or"], for: text)
        }
    }

    private func options(for text: String, target: Call.Target?, besides outer: [String]) -> [Candidate] {
        if let (name, value) = text.aroundEquals, let option = Option.all.first(where: { $0.spelling == name }) {
            return values(of: option.kind, for: value, prefix: name + "=")
        }
        let fitting = Option.all.filter { option in
            switch (option.scope, target) {
            case (.line, _), (.request, .request?): true
            case (.start, _): !surroundings.isAtPrompt
            case (.request, .verb(let verb)?) where verb.command != nil: true
            case (_, .verb(let verb)?) where verb.options.contains(option.name): true
            default: outer.contains(option.name)
            }
        }
        return Self.offer(fitting.map(\.spelling), for: text) { name in fitting.first { $0.spelling == name }?.summary }
    }

    private func parameters(_ parameters: [Parameter], for text: String, after words: [Word]) -> [Candidate] {
        let binder = Binder(parameters, of: "")
        if let (name, value) = text.aroundEquals, let parameter = binder.parameter(named: name) {
            return values(of: parameter.kind, for: value, prefix: parameter.name + "=")
        }
        let given = words.compactMap { $0.assignment.flatMap { binder.parameter(named: $0.name)?.name } }
        let open = parameters.filter {
            $0.position == .named && !$0.traits.contains(.retired)
                && (!given.contains($0.name) || $0.traits.contains(.repeatable))
        }
        let named = Self.offer(open.map { $0.name + "=" }, for: text, isWhole: false) {
            binder.parameter(named: String($0.dropLast()))?.summary
        }
        let positional = parameters.filter { $0.position != .named }
        let repeated = positional.last.flatMap { $0.traits.contains(.repeatable) ? $0 : nil }
        guard given.isEmpty, let next = positional.dropFirst(words.count).first ?? repeated else { return named }
        // `fields NAME=PATH` and `join … on PATH=PATH`.
        if next.kind.shape == .path, let (name, path) = text.aroundEquals {
            return values(of: .path, for: path, prefix: name + "=")
        }
        return values(of: next.kind, for: text, after: words.compactMap(\.literal)) + named
    }

    /// Those that start like the text in any letter case, or else have it inside, each once.
    static func offer(
        _ values: [String], for text: String, isWhole: Bool = true, summary: (String) -> String? = { _ in nil }
    )
        -> [Candidate]
    {
        let start = text.lowercased()
        let starting = values.filter { $0.lowercased().hasPrefix(start) }
        return (starting.isEmpty && start.count > 1 ? values.filter { $0.lowercased().contains(start) } : starting)
            .distinct().map {
                Candidate(value: $0, isWhole: isWhole, summary: summary($0))
            }
    }
}

extension String {
    fileprivate var aroundEquals: (name: String, value: String)? {
        firstIndex(of: "=").map { (String(self[..<$0]), String(self[$0...].dropFirst())) }
    }
}
