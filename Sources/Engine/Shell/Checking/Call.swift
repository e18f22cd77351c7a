import Language
import ModuleKit
import Text

/// A stage whose names are resolved and whose words are sorted into parameters, but not yet expanded.
struct Call {
    indirect enum Target {
        case request(Module, Command)
        case verb(Verb)
        /// The text after `!`.
        case program(String)
    }

    let target: Target
    /// The words that name it.
    let span: Span?
    private(set) var bindings: [Binding] = []
    private(set) var options: [OptionScan.Use] = []
    /// The request that `each` makes.
    private(set) var inner: [Call] = []

    var verb: Verb? { if case .verb(let verb) = target { verb } else { nil } }

    /// The command that it sends, if it sends one.
    var request: (module: Module?, command: Command)? {
        if case .request(let module, let command) = target { return (module, command) }
        if case .request(let command)? = verb?.action { return (nil, command) }
        return nil
    }

    var name: String {
        switch target {
        case .request(let module, let command): "\(module.name) \(command.name)"
        case .verb(let verb): verb.name
        case .program: "!"
        }
    }

    /// Every word that is expanded when it runs.
    var words: [Word] { bindings.flatMap(\.words) + options.compactMap(\.value) }

    init(_ stage: Stage, registry: Registry) throws {
        switch stage {
        case .program(let command, let span):
            self.init(target: .program(command), span: span)
        case .words(let words):
            let scan = OptionScan(words)
            if let failure = scan.failure { throw failure }
            try self.init(scan.words, tail: Array(scan.tail.dropFirst()), options: scan.uses, registry: registry)
        }
    }

    private init(_ words: [Word], tail: [Word], options: [OptionScan.Use], registry: Registry) throws {
        if let help = options.first(where: { $0.option.name == Option.help.name }) {
            target = .verb(.help)
            span = help.span
            let length = (try? registry.target(of: words.names).length) ?? 2
            bindings = try Binder(Verb.help.parameters, of: "help").bind(
                [], tail: Array(words.prefix(length)), at: span)
            return
        }
        if let first = words.first, first.literal == nil {
            throw Failure.mistake(
                "a line starts with a module or a verb, not an expansion", at: first.span,
                advice: "`echo` prints a value.")
        }
        let (target, length) = try registry.target(of: words.names)
        self.target = target
        self.options = options
        span = words.prefix(length).covering
        let rest = Array(words.dropFirst(length))
        if verb?.traits.contains(.takesRequest) == true {
            guard !rest.isEmpty else {
                throw Failure.mistake("\(name) needs a request, such as `\(name) github user $.login`", at: span)
            }
            // Checked first, so that a line of nothing but `each` cannot recurse without end.
            guard Call(target: try registry.target(of: rest.names).target).request != nil else {
                throw Failure.mistake("\(name) takes a module's command or `get`", at: rest[0].span)
            }
            inner = [
                try Call(rest, tail: tail, options: options.filter { $0.option.scope != .line }, registry: registry)
            ]
            self.options = options.filter { $0.option.scope == .line }
            return
        }
        for use in options { try checkPlace(of: use) }
        let binder = Binder(
            request?.command.parameters ?? verb?.parameters ?? [], of: name,
            hasBodyFile: options.contains { $0.option.name == "body" })
        let isPlain = verb?.traits.contains(.takesOnlyWords) == true
        bindings = try binder.bind(isPlain ? [] : rest, tail: isPlain ? rest + tail : tail, at: span)
    }

    private init(target: Target, span: Span? = nil) {
        self.target = target
        self.span = span
    }

    private func checkPlace(of use: OptionScan.Use) throws {
        let spelling = use.option.spelling
        switch use.option.scope {
        case .request where request == nil:
            throw Failure.mistake("\(spelling) belongs beside a request, and `\(name)` is none", at: use.span)
        case .verb where verb?.options.contains(use.option.name) != true:
            throw Failure.mistake("`\(name)` does not take \(spelling)", at: use.span)
        case .start:
            throw Failure.mistake(
                "\(use.source.first?.bare ?? spelling) can be given only when apish starts", at: use.span)
        default:
            break
        }
    }
}

extension Collection<Word> {
    /// The words that can be a part of a command's name.
    var names: [Registry.Name] {
        prefix(3).prefix { $0.literal != nil }.map { ($0.literal ?? "", $0.span) }
    }

    /// From the first word to the last that is on its line.
    var covering: Span? {
        guard var span = first?.span else { return nil }
        for word in self where word.span.line == span.line && word.span.columns.upperBound > span.columns.upperBound {
            span.columns = span.columns.lowerBound..<word.span.columns.upperBound
        }
        return span
    }
}
