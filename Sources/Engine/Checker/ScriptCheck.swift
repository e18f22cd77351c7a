import Failures
import Language
import ModuleKit
import Registry
import Rows

/// Finds a script's mistakes before anything is sent: syntax, names, parameters, literal values and variables.
///
/// It needs no session: only the names that exist, and a way to read the scripts that are sourced.
package struct ScriptCheck {
    package struct Surroundings {
        let vocabulary: Vocabulary
        let router: Router
        let settings: Settings
        let calendar: LocalCalendar
        let variables: () -> [String]
        let hasVariable: (String) -> Bool
        /// The text of a file, or `nil` if it is not there yet.
        let script: (String) -> String?

        package init(
            vocabulary: Vocabulary, router: Router, settings: Settings, calendar: LocalCalendar,
            variables: [String: some Any], script: @escaping (String) -> String?
        ) {
            self.vocabulary = vocabulary
            self.router = router
            self.settings = settings
            self.calendar = calendar
            self.variables = { Array(variables.keys) }
            hasVariable = { variables[$0] != nil }
            self.script = script
        }
    }

    package struct Mistake {
        package let failure: Failure
        package let line: Line
        package let origin: Origin
    }

    /// What a check leaves for the run.
    package struct Findings {
        package var mistakes: [Mistake] = []
        /// The calls of lines by their numbers, up to the first line that may change a module.
        package var calls: [Int: [Call]] = [:]
        /// The script's lines, if the calls of all of them were kept, so that it need not be parsed again.
        package var lines: [Line]? = []
        /// Whether a line came whose effect on the names cannot be known until it has run. Only syntax is checked after it.
        package var isSuspended: Bool = false
        /// Whether a line has `back`, so that earlier results must be kept.
        package var usesBack: Bool = false
    }

    /// The variables that exist unless the user sets them.
    package static let builtInVariables: [String] = ["today", "count"]
    /// How deep `source` may nest.
    package static let depthLimit: Int = 32
    /// After this many, more reports would not help.
    private static let reportLimit: Int = 20
    /// So many lines' calls are kept for the run. A longer script resolves the rest again, and takes no more memory.
    private static let callLimit: Int = 2000

    private let surroundings: Surroundings
    private var findings: Findings = .init()
    private var keepsCalls: Bool = true
    private var defined: Set<String> = .init(builtInVariables)
    private var openFiles: [String] = []

    package static func run(
        on lines: some Sequence<(line: Line, error: SyntaxError?)>, from origin: Origin, in surroundings: Surroundings
    ) -> Findings {
        var check = ScriptCheck(surroundings: surroundings)
        check.check(lines, origin: origin)
        return check.findings
    }

    private init(surroundings: Surroundings) { self.surroundings = surroundings }

    // What verbs tell the check about their effect on later lines.

    package mutating func define(_ variable: String) { defined.insert(variable) }

    /// Says that the names after this line are known only once it has run.
    package mutating func suspend() {
        findings.isSuspended = true
        findings.lines = nil
    }

    package mutating func noteBack() { findings.usesBack = true }

    /// Checks a sourced file in its place, if it is there already.
    package mutating func include(_ path: String?) {
        guard let path, !openFiles.contains(path), openFiles.count < Self.depthLimit,
            let text = surroundings.script(path)
        else { return suspend() }
        openFiles.append(path)
        check(surroundings.vocabulary.script(text), origin: .script(path))
        openFiles.removeLast()
    }

    /// Throws if nothing before this line can have kept results under the name.
    package func requireKept(_ name: Operand) throws {
        guard !isDefined(name.text) else { return }
        throw Failure(
            NameProblem.unknownKeptName(name.text), at: name.span, suggestion: variables.nearest(to: name.text))
    }

    package func requireProfile(_ name: String?) throws { try surroundings.router.accounts.requireProfile(name) }

    private var variables: [String] { surroundings.variables() + defined.sorted() }

    private func isDefined(_ name: String) -> Bool { defined.contains(name) || surroundings.hasVariable(name) }

    private mutating func check(_ lines: some Sequence<(line: Line, error: SyntaxError?)>, origin: Origin) {
        for (line, error) in lines where findings.mistakes.count < Self.reportLimit {
            do {
                if let error { throw error }
                if !findings.isSuspended { try check(line) }
            } catch {
                findings.mistakes.append(Mistake(failure: Failure(wrapping: error), line: line, origin: origin))
            }
        }
    }

    private mutating func check(_ line: Line) throws {
        let calls = try Call.calls(of: line, vocabulary: surroundings.vocabulary)
        for call in calls {
            do { try check(call) } catch { throw Failure(wrapping: error, at: call.span) }
        }
        if calls.contains(where: { $0.has(.changesRoutes) }) { keepsCalls = false }
        if openFiles.isEmpty { keep(calls, of: line) }
    }

    /// Keeps a line and its calls for the run. Once one line is left out, the run must parse the script again.
    private mutating func keep(_ calls: [Call], of line: Line) {
        guard keepsCalls, findings.calls.count < Self.callLimit else { return findings.lines = nil }
        findings.calls[line.number] = calls
        findings.lines?.append(line)
    }

    private mutating func check(_ call: Call) throws {
        if surroundings.settings.servesAssistants {
            try call.checkIsOpenToAssistants(allowingWrites: surroundings.settings.allowsWrites)
        }
        for word in call.words {
            for case .named(let name, _, _) in word.expansions where !isDefined(name) {
                throw Failure.unknownVariable(name, among: variables, at: word.span)
            }
        }
        var settings = surroundings.settings
        for use in call.options where use.value?.hasExpansions != true {
            try use.apply(to: &settings) { $0.literal ?? "" }
        }
        if let use = call.options.last(where: { $0.option.name == "profile" }) {
            do { try requireProfile(settings.profile) } catch { throw Failure(wrapping: error, at: use.value?.span) }
        }
        let operands = try Operands(call, today: surroundings.calendar.today, expand: \.literal)
        if let (module, command) = call.request, !call.hasExpansions, settings.request.bodyFile == nil,
            !call.bindings.contains(where: { $0.form == .upload })
        {
            let route = try surroundings.router.route(
                to: module, command: command, profile: settings.profile, keys: .placeholder)
            try PreparedCall(route: route, arguments: operands.arguments, options: settings.request).check()
        }
        if let inner = call.inner {
            do { try check(inner) } catch { throw Failure(wrapping: error, at: inner.span) }
        }
        try call.verb?.check(operands, &self)
    }
}

extension Vocabulary {
    /// The lines of a text. A verb takes SQL only as long as no manifest has its name.
    package func script(_ text: String) -> Script {
        Script(text) { [self] name in
            verb(named: name)?.traits.contains(.takesSQL) == true && !modules.names.contains(name.lowercased())
        }
    }
}
