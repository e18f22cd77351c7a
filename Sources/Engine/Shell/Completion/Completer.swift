import JSON
import Language
import ModuleKit
import Text

/// Completes from the same declarations that checking reads.
struct Completer {
    typealias Candidate = Completions.Candidate

    let session: Session
    private let cursor: String
    private let stages: [Stage]

    init(session: Session, before cursor: String) {
        self.session = session
        self.cursor = cursor
        stages = Script.stages(beforeCursor: cursor)
    }

    /// What the stage under the cursor will act on. After a request that is still to be sent, only its paths are known.
    var results: Results? {
        let requests = stages.dropLast().compactMap { try? Call($0, registry: session.registry) }.compactMap {
            ($0.inner.first ?? $0).request?.command
        }
        guard let command = requests.last, command.columns != session.workspace.results?.ownColumns else {
            return session.workspace.results
        }
        return Results([], of: command)
    }

    var completions: Completions {
        guard var words = stages.last?.words, let last = words.popLast(),
            last.span.columns.upperBound > cursor.unicodeScalars.count
        else { return Completions(typed: "", candidates: []) }
        let typed = String(cursor.unicodeScalars.dropFirst(last.span.columns.lowerBound))
        let text = last.literal.map { String($0.unicodeScalars.dropLast()) }
        let candidates = text.map { self.candidates(for: $0, after: words) } ?? []
        return Completions(typed: typed, candidates: candidates.isEmpty ? expansions(for: typed) : candidates)
    }

    private func candidates(for text: String, after all: [Word]) -> [Candidate] {
        let scan = OptionScan(all)
        if let option = scan.unfinished { return values(of: option.kind, for: text) }
        var words = scan.words
        var found = try? session.registry.target(of: words.names)
        if case .verb(let verb)? = found?.target, verb.traits.contains(.takesRequest) {
            words.removeFirst()
            if words.isEmpty { return Self.offer(session.registry.moduleNames + ["get"], for: text) }
            found = try? session.registry.target(of: words.names)
        }
        if text.hasPrefix("--") || text == "-" { return options(for: text, target: found?.target) }
        let names = self.names(for: text, after: words.compactMap(\.literal))
        guard let found else { return names }
        let operands = Array(words.dropFirst(found.length))
        switch found.target {
        case .request(_, let command): return names + parameters(command.parameters, for: text, after: operands)
        case .verb(let verb) where verb.name == Verb.where.name && !operands.isEmpty:
            guard operands.count > 1 else { return Self.offer(Comparison.Operator.allCases.map(\.rawValue), for: text) }
            return operands.count == 2 ? values(at: JSONPath(operands[0].literal ?? ""), for: text) : []
        case .verb(let verb): return names + parameters(verb.parameters, for: text, after: operands)
        case .program: return []
        }
    }

    /// The next word of a module's, a command's or a verb's name.
    func names(for text: String, after words: [String]) -> [Candidate] {
        guard let first = words.first else { return Self.offer(session.registry.firstWords, for: text) }
        let module = try? session.registry.module(named: first)
        let (all, before) = module.map { ($0.commands.names, Array(words.dropFirst())) } ?? (Verb.names, words)
        let following = all.compactMap { name -> String? in
            let parts = name.split(separator: " ").map(String.init)
            return parts.count > before.count && parts.starts(with: before.map { $0.lowercased() })
                ? parts[before.count] : nil
        }
        let offered = Self.offer(following, for: text)
        guard offered.isEmpty, module != nil, before.isEmpty else { return offered }
        // An imported command starts with its verb, and people think of its noun.
        return following.filter { $0.contains("-" + text.lowercased()) }.map { Candidate(value: $0) }
    }

    private func options(for text: String, target: Call.Target?) -> [Candidate] {
        if let (name, value) = text.aroundEquals, let option = Option.all.first(where: { $0.spelling == name }) {
            return values(of: option.kind, for: value, prefix: name + "=")
        }
        let fitting = Option.all.filter { option in
            switch (option.scope, target) {
            case (.line, _), (.request, .request?): true
            case (.start, _): !session.isInteractive
            case (.request, .verb(let verb)?): verb.name == Verb.get.name
            case (.verb, .verb(let verb)?): verb.options.contains(option.name)
            default: false
            }
        }
        return Self.offer(fitting.map(\.spelling), for: text)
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
        let named = Self.offer(open.map { $0.name + "=" }, for: text, isWhole: false)
        let positional = parameters.filter { $0.position != .named }
        let next =
            positional.dropFirst(words.count).first
            ?? positional.last.flatMap { $0.traits.contains(.repeatable) ? $0 : nil }
        guard given.isEmpty, let next else { return named }
        return values(of: next.kind, for: text, after: words.compactMap(\.literal)) + named
    }

    /// Those that start like the text in any letter case, each once.
    static func offer(_ values: [String], for text: String, isWhole: Bool = true) -> [Candidate] {
        let start = text.lowercased()
        return values.filter { $0.lowercased().hasPrefix(start) }.distinct().map {
            Candidate(value: $0, isWhole: isWhole)
        }
    }
}

extension String {
    fileprivate var aroundEquals: (name: String, value: String)? {
        firstIndex(of: "=").map { (String(self[..<$0]), String(self[$0...].dropFirst())) }
    }
}
