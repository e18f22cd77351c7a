import Endpoints
import Language
import ModuleKit
import Text

/// The words that give a parameter one value.
struct Binding {
    let parameter: Parameter
    /// The parameter's name, or `name[member]`.
    let name: String
    let words: [Word]
}

/// Sorts words into a command's or a verb's parameters.
struct Binder {
    private let parameters: [Parameter]
    private let owner: String
    private let hasBodyFile: Bool

    init(_ parameters: [Parameter], of owner: String, hasBodyFile: Bool = false) {
        self.parameters = parameters
        self.owner = owner
        self.hasBodyFile = hasBodyFile
    }

    /// The words of `tail` are plain, whatever they look like.
    func bind(_ words: [Word], tail: [Word], at span: Span?) throws -> [Binding] {
        var plain: [Word] = []
        var named: [Binding] = []
        for (position, word) in words.enumerated() {
            if let binding = try binding(for: word) {
                guard
                    binding.parameter.traits.contains(.repeatable) || binding.name != binding.parameter.name
                        || !named.contains(where: { $0.name == binding.name })
                else { throw Failure.mistake("\(binding.name) is given twice", at: word.span) }
                named.append(binding)
            } else if let last = named.last {
                throw stray(words[position...].prefix { $0.assignment == nil || $0.span == word.span }, after: last)
            } else {
                plain.append(word)
            }
        }
        let bindings = try positional(plain + tail, besides: named) + named
        for parameter in parameters where parameter.mustBeTyped && !(hasBodyFile && parameter.traits.contains(.inBody))
        {
            guard !bindings.contains(where: { $0.parameter.name == parameter.name }) else { continue }
            throw Failure.mistake("\(owner) needs \(parameter.placeholder)", at: span, advice: usage)
        }
        return bindings
    }

    func parameter(named typed: String) -> Parameter? {
        let name = parameters.map(\.name).matching(typed)
        return parameters.first { $0.name == name }
    }

    private var usage: String { "Usage: " + parameters.usage(of: owner) }

    private func binding(for word: Word) throws -> Binding? {
        guard let (typed, value) = word.assignment else { return nil }
        if let parameter = parameter(named: typed) {
            return Binding(parameter: parameter, name: parameter.name, words: [value])
        }
        let stem = typed.prefix { $0 != "[" }
        if typed.hasSuffix("]"), typed.count(where: { $0 == "[" }) <= 32,
            let parameter = parameter(named: String(stem)),
            parameter.traits.contains(.keyed)
        {
            return Binding(parameter: parameter, name: parameter.name + typed[stem.endIndex...], words: [value])
        }
        let looksLikeName =
            typed.utf8.allSatisfy { $0.isLetterOrDigit || "_.-[]".utf8.contains($0) }
            && (typed.first?.isLetter == true || typed.first == "_")
        guard looksLikeName else { return nil }
        let asOption = Option.all.first { $0.name == typed.lowercased() && $0.scope != .start }?.spelling
        let suggestion = asOption ?? parameters.map(\.name).nearest(to: typed)
        throw Failure.mistake(
            "\(owner) has no parameter `\(typed)`", at: word.split(at: "=")?.left.span, suggestion: suggestion,
            advice: suggestion == nil
                ? "`help \(owner)` lists them. To use this as a plain word, put it in quotes." : nil)
    }

    private func positional(_ words: [Word], besides named: [Binding]) throws -> [Binding] {
        let open = parameters.filter { parameter in
            parameter.position != .named && !named.contains { $0.name == parameter.name }
        }
        var rest = words[...]
        var bindings: [Binding] = []
        for parameter in open where !rest.isEmpty {
            let takesAll =
                parameter.position != .positional
                || (parameter.traits.contains(.repeatable) && parameter.name == open.last?.name)
            let taken = Array(rest.prefix(takesAll ? rest.count : 1))
            rest = rest.dropFirst(taken.count)
            let groups = parameter.position == .positional ? taken.map { [$0] } : [taken]
            bindings += groups.map { Binding(parameter: parameter, name: parameter.name, words: $0) }
        }
        guard let extra = rest.first else { return bindings }
        if case .named(let name, _, _)? = extra.expansions.first, parameter(named: name) != nil {
            throw Failure.mistake(
                "$\(name) is read as a variable; the parameter is typed without the $", at: extra.span,
                suggestion: name + "=")
        }
        if let text = named.first(where: \.parameter.position.takesWords) {
            throw Failure.mistake("\(text.name) is given twice: as plain words and by its name", at: extra.span)
        }
        let advice = extra.keyword == "|" ? "Each argument is one word; for a pipeline, use -c 'LINE'." : usage
        throw Failure.mistake(
            "`\(extra.literal ?? "$…")` is one word too many for \(owner)", at: extra.span, advice: advice)
    }

    private func stray(_ words: ArraySlice<Word>, after last: Binding) -> Failure {
        let texts = words.map { $0.literal ?? "$…" }
        let value = ([last.words.first?.literal ?? "…"] + texts).joined(separator: " ")
        let mayHaveSpaces = last.parameter.kind.label.hasPrefix("text")
        return .mistake(
            "the plain word `\(texts.first ?? "")` stands after a parameter", at: words.first?.span,
            advice: "Put plain words first"
                + (mayHaveSpaces ? ", or quote a value that has spaces: \(last.name)=\"\(value)\"" : "."))
    }
}
