import Failures
import Language
import ModuleKit
import Registry
import Rows
import Text

/// Sorts words into a command's or a verb's parameters.
package struct Binder {
    /// The most keys that `a[b][c]=` may nest.
    private static let depthLimit: Int = 32

    private let parameters: [Parameter]
    private let owner: String
    /// Whether an option gives the whole body, so that none of its parameters is required.
    var hasWholeBody: Bool = false
    /// Any form but `declared` takes names that are not among the parameters.
    var form: Command.Form = .declared

    package init(_ parameters: [Parameter], of owner: String) {
        self.parameters = parameters
        self.owner = owner
    }

    /// The words of `tail` are plain, whatever they look like.
    func bind(_ words: [Word], tail: [Word], at span: Span?) throws -> [Binding] {
        var plain: [Word] = []
        var named: [Binding] = []
        for (position, word) in words.enumerated() {
            if let binding = try namedBinding(for: word, after: plain.count) {
                let mayRepeat =
                    binding.isFree || binding.parameter.traits.contains(.repeatable)
                    || binding.name != binding.parameter.name
                guard mayRepeat || !named.contains(where: { $0.name == binding.name }) else {
                    throw Failure(UsageProblem.givenTwice(binding.name), at: word.span)
                }
                named.append(binding)
            } else if let last = named.last {
                throw strayWords(
                    words[position...].prefix { $0.assignment == nil || $0.span == word.span }, after: last)
            } else {
                plain.append(word)
            }
        }
        let bindings = try positionalBindings(plain + tail, besides: named) + named
        // Found by position, since `first` would copy every parameter that it passes.
        let missing = parameters.indices.first { position in
            isRequired(at: position) && !bindings.contains { $0.parameter.name == parameters[position].name }
        }
        if let missing {
            let placeholder = parameters[missing].placeholder
            throw Failure(UsageProblem.missing(placeholder: placeholder, of: owner, usage: usage), at: span)
        }
        return bindings
    }

    package func parameter(named typed: String) -> Parameter? {
        parameters.first { $0.name == typed } ?? parameters.first { $0.name.equalsIgnoringCase(typed) }
    }

    private var usage: String { parameters.usage(of: owner) }

    private func isRequired(at position: Int) -> Bool {
        parameters[position].mustBeTyped && !(hasWholeBody && parameters[position].traits.contains(.inBody))
    }

    /// `nil` for a plain word.
    private func namedBinding(for word: Word, after plainCount: Int) throws -> Binding? {
        guard form == .declared else { return try freeBinding(for: word, after: plainCount) }
        if let (typed, form, value) = word.markedAssignment, let (parameter, name) = declared(typed),
            name == parameter.name,
            parameter.traits.contains(.inBody)
        {
            return Binding(parameter: parameter, name: name, words: [value], form: form)
        }
        guard let (typed, value) = word.assignment else { return nil }
        if let (parameter, name) = declared(typed) { return Binding(parameter: parameter, name: name, words: [value]) }
        guard typed.looksLikeName else { return nil }
        let asOption = Option.all.first { $0.name == typed.lowercased() && $0.scope != .start }?.spelling
        throw Failure(
            NameProblem.unknownParameter(typed, of: owner), at: word.split(at: "=")?.left.span,
            suggestion: asOption ?? parameters.map(\.name).nearest(to: typed))
    }

    /// For a command that takes any name. That of a positional parameter is free again once a plain word has filled it.
    private func freeBinding(for word: Word, after plainCount: Int) throws -> Binding? {
        guard let (name, form, value) = word.markedAssignment ?? word.assignment.map({ ($0.name, .text, $0.value) })
        else {
            return nil
        }
        let unfilled = parameters.filter { $0.position != .named }.dropFirst(plainCount)
        guard unfilled.isEmpty || name.looksLikeName else { return nil }
        let own = unfilled + parameters.filter { $0.position == .named }
        let isQueryFile = form == .upload && name == "query"
        if let parameter = own.first(where: { $0.name == name }), form == .text || isQueryFile {
            return Binding(parameter: parameter, name: name, words: [value], form: form)
        }
        guard name.count(where: { $0 == "[" }) <= Self.depthLimit else {
            throw InvalidArgument("a name nests at most \(Self.depthLimit) levels")
        }
        var binding = Binding(parameter: Parameter("", .text, ""), name: name, words: [value], form: form)
        binding.isFree = true
        return binding
    }

    /// The parameter that `name` or `name[member]` belongs to, and that name in the declared letter case.
    private func declared(_ typed: String) -> (parameter: Parameter, name: String)? {
        if let parameter = parameter(named: typed) { return (parameter, parameter.name) }
        let stem = typed.prefix { $0 != "[" }
        guard typed.hasSuffix("]"), typed.count(where: { $0 == "[" }) <= Self.depthLimit,
            let parameter = parameter(named: String(stem)), parameter.traits.contains(.keyed)
        else { return nil }
        return (parameter, parameter.name + typed[stem.endIndex...])
    }

    private func positionalBindings(_ words: [Word], besides named: [Binding]) throws -> [Binding] {
        let open = parameters.indices.filter { index in
            parameters[index].position != .named && !named.contains { $0.name == parameters[index].name && !$0.isFree }
        }
        var rest = words[...]
        var bindings: [Binding] = []
        for index in open where !rest.isEmpty {
            let parameter = parameters[index]
            let repeatsToTheEnd = parameter.traits.contains(.repeatable) && index == open.last
            let taken = Array(rest.prefix(parameter.position.takesWords || repeatsToTheEnd ? rest.count : 1))
            rest = rest.dropFirst(taken.count)
            let groups = parameter.position.takesWords ? [taken] : taken.map { [$0] }
            for group in groups { bindings.append(Binding(parameter: parameter, name: parameter.name, words: group)) }
        }
        guard let extra = rest.first else { return bindings }
        if case .named(let name, _, _)? = extra.expansions.first, parameter(named: name) != nil {
            throw Failure(UsageProblem.variableForParameter(name), at: extra.span, suggestion: name + "=")
        }
        if let text = named.first(where: \.parameter.position.takesWords) {
            throw Failure(UsageProblem.givenAsWordsAndByName(text.name), at: extra.span)
        }
        throw Failure(UsageProblem.extraWord(extra.literal ?? "$…", of: owner, usage: usage), at: extra.span)
    }

    private func strayWords(_ words: ArraySlice<Word>, after last: Binding) -> Failure {
        let texts = words.map { $0.literal ?? "$…" }
        let value = ([last.words.first?.literal ?? "…"] + texts).joined(separator: " ")
        let quoted = last.parameter.kind.shape == .text ? "\(last.name)=\"\(value)\"" : nil
        return Failure(UsageProblem.plainWordAfterParameter(texts.first ?? "", quoted: quoted), at: words.first?.span)
    }
}

extension String {
    /// Whether `THIS=value` was meant as a parameter, as `followers:>=1000` was not.
    fileprivate var looksLikeName: Bool {
        (first?.isLetter == true || first == "_") && utf8.allSatisfy { $0.isLetterOrDigit || "_.-[]".utf8.contains($0) }
    }
}
