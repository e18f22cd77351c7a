import Language
import ModuleKit
import Platform

/// Finds a script's mistakes before anything is sent: syntax, names, parameters, literal values and variables.
struct ScriptCheck {
    /// After this many, more reports would not help.
    private static let reportLimit: Int = 20

    /// So many lines' calls are kept for the run. A longer script resolves the rest again, and takes no more memory.
    private static let callLimit: Int = 2000

    /// By line number, up to the first line that may change a module.
    private(set) var calls: [Int: [Call]] = [:]
    private var keepsCalls: Bool = true
    private let session: Session
    private var variables: Set<String>
    private var openFiles: [String] = []
    private(set) var mistakes: Int = 0
    /// Whether a line came whose effect on the names cannot be known until it has run. Only syntax is checked after it.
    private(set) var isSuspended: Bool = false
    private(set) var usesBack: Bool = false

    init(session: Session) {
        self.session = session
        variables = Set(session.workspace.variables.keys)
    }

    mutating func check(_ lines: some Sequence<(line: Line, error: SyntaxError?)>, origin: Origin) {
        for (line, error) in lines where mistakes < Self.reportLimit {
            do {
                if let error { throw error }
                guard !isSuspended else { continue }
                let calls = try line.stages.map { try Call($0, registry: session.registry) }
                for call in calls { try check(call) }
                if calls.contains(where: { $0.verb?.traits.contains(.changesRoutes) == true }) { keepsCalls = false }
                if keepsCalls, openFiles.isEmpty, self.calls.count < Self.callLimit { self.calls[line.number] = calls }
            } catch {
                session.report(Failure(error), on: line, origin: origin)
                mistakes += 1
            }
        }
    }

    private mutating func check(_ call: Call) throws {
        for word in call.words {
            for case .named(let name, _, _) in word.expansions where !variables.contains(name) {
                throw Failure.unknownVariable(name, among: variables, at: word.span)
            }
        }
        var settings = session.settings
        for use in call.options where use.value?.expansions.isEmpty != false {
            try use.apply(to: &settings) { $0.literal ?? "" }
        }
        let operands = try Operands(call, today: session.today, expand: \.literal)
        if let (module, command) = call.request, call.words.allSatisfy(\.expansions.isEmpty), settings.bodyFile == nil {
            let route = try session.route(to: module, command: command, keys: .placeholder)
            do { try Inquiry(operands, route: route, settings: settings, body: nil).check() } catch {
                throw Failure(error, at: call.span)
            }
        }
        for inner in call.inner { try check(inner) }
        guard let verb = call.verb else { return }
        do { try verb.check(operands, &self) } catch { throw Failure(error, at: call.span) }
    }

    // What verbs tell the check about their effect on later lines.

    mutating func define(_ variable: String) { variables.insert(variable) }

    mutating func suspend() { isSuspended = true }

    mutating func noteBack() { usesBack = true }

    /// Checks a sourced file in its place, if it is there already.
    mutating func include(_ path: String?) {
        guard let path, !openFiles.contains(path), openFiles.count < ScriptRun.depthLimit,
            let text = try? session.host.file(named: path).text()
        else {
            return suspend()
        }
        openFiles.append(path)
        check(Script(text), origin: .script(path))
        openFiles.removeLast()
    }
}
