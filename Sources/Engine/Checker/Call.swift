import Failures
import Language
import ModuleKit
import Registry
import Rows
import Text

/// A stage whose names are resolved and whose words are sorted into parameters, but not yet expanded.
package struct Call: Sendable {
    package indirect enum Target: Sendable {
        case request(Module, Command)
        case verb(Signature)
        /// The text after `!`.
        case program(String)
    }

    package let target: Target
    /// The parameters of its verb or its command.
    package let parameters: [Parameter]
    /// How its command takes names; `nil` if it sends no request.
    package let form: Command.Form?
    private let traits: Signature.Traits
    private let isDeclaredRead: Bool
    /// The words that name it.
    package let span: Span?
    package private(set) var bindings: [Binding] = []
    package private(set) var options: [OptionScan.Use] = []
    /// The call that `each` or `sync` holds. An array, since a struct cannot hold an optional of itself.
    private var innerCalls: [Call] = []

    package var inner: Call? { innerCalls.first }
    package var verb: Signature? { if case .verb(let verb) = target { verb } else { nil } }
    package var isProgram: Bool { if case .program = target { true } else { false } }

    package var isRequest: Bool { form != nil }

    /// The command that it sends, if it sends one.
    package var request: (module: Module?, command: Command)? {
        switch target {
        case .request(let module, let command): (module, command)
        case .verb(let verb): verb.command.map { (nil, $0) }
        case .program: nil
        }
    }

    package var name: String {
        switch target {
        case .request(let module, let command): "\(module.name) \(command.name)"
        case .verb(let verb): verb.name
        case .program: "!"
        }
    }

    /// The words that its parameters were given.
    package var operandWords: [Word] { bindings.flatMap(\.words) }

    /// The words of its `name:=` and `--json`, where a field keeps its type.
    package var wordsOfJSON: [Word] {
        bindings.filter { $0.form == .json }.flatMap(\.words)
            + options.filter { $0.option.name == "json" }.compactMap(\.value)
    }

    /// Every word that is expanded when it runs.
    package var words: [Word] { operandWords + options.compactMap(\.value) }

    /// Whether any of its ``words`` has a `$` to fill in.
    package var hasExpansions: Bool {
        bindings.indices.contains { bindings[$0].words.contains { $0.hasExpansions } }
            || options.contains { $0.value?.hasExpansions == true }
    }

    /// Whether it is a request that is known to change nothing before its words are expanded.
    package var onlyReads: Bool { isDeclaredRead && !options.contains { $0.option.name == "method" } }

    /// `--body` or `--json`, which gives a request's whole body.
    package var bodyOption: OptionScan.Use? { options.first { ["body", "json"].contains($0.option.name) } }

    /// The call without the parameters whose only word is such a one.
    package func without(_ isLeftOut: (Word) -> Bool) -> Call {
        var call = self
        call.bindings.removeAll { $0.words.count == 1 && isLeftOut($0.words[0]) }
        return call
    }

    package func has(_ trait: Signature.Traits) -> Bool { traits.contains(trait) }

    package init(_ stage: Stage, vocabulary: Vocabulary) throws {
        switch stage {
        case .program(let command, let span):
            self.init(target: .program(command), span: span)
        case .words(let words):
            self = try Self.reading(Self.shieldingProgramWords(words, vocabulary: vocabulary), vocabulary: vocabulary)
        }
    }

    package static func calls(of line: Line, vocabulary: Vocabulary) throws -> [Call] {
        try line.stages.map { try Call($0, vocabulary: vocabulary) }
    }

    /// `-i`, `-H` and `-X` are options only beside a request, and only if it does not take them as text.
    private static func reading(_ words: [Word], vocabulary: Vocabulary) throws -> Call {
        let asWords = Result { try Call(OptionScan(words), vocabulary: vocabulary) }
        guard words.contains(where: \.isRequestShort) else { return try asWords.get() }
        let scan = OptionScan(words, withRequestShorts: true)
        let commandWords = scan.words.drop { $0.keyword?.lowercased() == "each" }
        guard let target = try? vocabulary.target(of: commandWords.names).target,
            let command = Call(target: target).request?.command
        else { return try asWords.get() }
        if command.form == .declared {
            if command.parameters.contains(where: \.position.takesWords) { return try asWords.get() }
            if let call = try? asWords.get(), (call.inner ?? call).takesShortAsText { return call }
        }
        return try Call(scan, vocabulary: vocabulary)
    }

    private var takesShortAsText: Bool {
        bindings.contains { $0.parameter.kind.shape == .text && $0.words.contains(where: \.isRequestShort) }
    }

    private init(_ scan: OptionScan, vocabulary: Vocabulary) throws {
        if let failure = scan.failure { throw failure }
        try self.init(scan.words, tail: Array(scan.tail.dropFirst()), options: scan.uses, vocabulary: vocabulary)
    }

    private init(_ words: [Word], tail: [Word], options: [OptionScan.Use], vocabulary: Vocabulary) throws {
        if let use = options.first(where: { $0.option.name == Option.help.name }),
            let help = vocabulary.verb(named: "help")
        {
            let length = (try? vocabulary.target(of: words.names).length) ?? 2
            self.init(target: .verb(help), span: use.span)
            bindings = try Binder(help.parameters, of: "help").bind([], tail: Array(words.prefix(length)), at: span)
            return
        }
        if let first = words.first, first.literal == nil {
            throw Failure(NameProblem.startsWithExpansion, at: first.span)
        }
        let (target, length) = try vocabulary.target(of: words.names)
        self.init(target: target, span: words.prefix(length).covering)
        let rest = Array(words.dropFirst(length))
        if has(.takesRequest) {
            try adoptInnerCall(rest, tail: tail, options: options, vocabulary: vocabulary)
        } else {
            try bind(rest, tail: tail, options: options)
        }
    }

    private init(target: Target, span: Span? = nil) {
        self.target = target
        self.span = span
        switch target {
        case .request(_, let command):
            (parameters, traits) = (command.parameters, [])
            (form, isDeclaredRead) = (command.form, command.route.isRead)
        case .verb(let verb):
            (parameters, traits) = (verb.parameters, verb.traits)
            (form, isDeclaredRead) = (verb.command?.form, verb.command?.route.isRead == true)
        case .program:
            (parameters, traits) = ([], [])
            (form, isDeclaredRead) = (nil, false)
        }
    }

    /// Reads the words after `each` as a call, and shares the options out between the two.
    private mutating func adoptInnerCall(
        _ words: [Word], tail: [Word], options all: [OptionScan.Use], vocabulary: Vocabulary
    ) throws {
        guard let first = words.first else { throw Failure(UsageProblem.needsRequest(verb: name), at: span) }
        // Checked first, so that a line of nothing but `each` cannot recurse without end.
        let named = Call(target: try vocabulary.target(of: words.names).target)
        guard named.isRequest || named.has(.runsPerRow) else {
            throw Failure(UsageProblem.notARequest(verb: name), at: first.span)
        }
        let ownNames = named.has(.takesOnlyWords) ? [] : verb?.options ?? []
        func isOwn(_ use: OptionScan.Use) -> Bool { use.option.scope == .line || ownNames.contains(use.option.name) }
        options = all.filter(isOwn)
        innerCalls = [try Call(words, tail: tail, options: all.filter { !isOwn($0) }, vocabulary: vocabulary)]
    }

    private mutating func bind(_ words: [Word], tail: [Word], options: [OptionScan.Use]) throws {
        self.options = options
        for use in options { try checkPlace(of: use) }
        var binder = Binder(parameters, of: name)
        binder.hasWholeBody = bodyOption != nil
        binder.form = form ?? .declared
        let isPlain = has(.takesOnlyWords)
        bindings = try binder.bind(isPlain ? [] : words, tail: isPlain ? words + tail : tail, at: span)
        try checkCode()
    }

    /// JSON and GraphQL are code, into which no text from elsewhere may be spliced.
    private func checkCode() throws {
        for use in options where use.option.name == "json" { try use.value?.checkExpansionIsWhole(in: "--json") }
        for binding in bindings {
            if binding.form == .json { try binding.words.first?.checkExpansionIsWhole(in: "JSON") }
            if form == .graphQL, binding.parameter.name == "query", binding.form == .text {
                try binding.words.first?.checkExpansionIsWhole(in: "a query")
            }
        }
    }

    private func checkPlace(of use: OptionScan.Use) throws {
        let spelling = use.option.spelling
        let isNamedByVerb = verb?.options.contains(use.option.name) == true
        switch use.option.scope {
        case .request where !isRequest && !isNamedByVerb:
            throw Failure(UsageProblem.optionNeedsRequest(spelling, not: name), at: use.span)
        case .verb where !isNamedByVerb:
            throw Failure(UsageProblem.optionNotTaken(spelling, by: name), at: use.span)
        case .start:
            throw Failure(UsageProblem.optionOnlyAtStart(use.source.first?.bare ?? spelling), at: use.span)
        default:
            break
        }
    }

    /// Puts a `--` before the words that are another program's.
    private static func shieldingProgramWords(_ words: [Word], vocabulary: Vocabulary) -> [Word] {
        guard words.count > 1, let name = words[0].literal, (try? vocabulary.module(named: name)) == nil,
            vocabulary.verb(named: name)?.traits.contains(.passesWordsOn) == true, !words[1].bare.hasPrefix("-")
        else { return words }
        return [words[0], Word(parts: [.bare("--")], span: words[0].span)] + words.dropFirst()
    }
}

extension Word {
    /// Whether it is the short form of a request's option: `-i`, `-H` or `-X`.
    fileprivate var isRequestShort: Bool {
        bare.utf8.count == 2 && Option.all.contains { $0.scope == .request && $0.short != nil && $0.short == keyword }
    }
}

extension Collection<Word> {
    /// The words that can be a part of a command's name: a module's name, and at most two more.
    package var names: [Vocabulary.Name] {
        prefix(3).prefix { $0.literal != nil }.map { ($0.literal ?? "", $0.span) }
    }

    /// From the first word to the last that is on its line.
    package var covering: Span? {
        guard var span = first?.span else { return nil }
        for word in self where word.span.line == span.line && word.span.columns.upperBound > span.columns.upperBound {
            span.columns = span.columns.lowerBound..<word.span.columns.upperBound
        }
        return span
    }
}
