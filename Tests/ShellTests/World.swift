import Application
import Endpoints
import Failures
import Foundation
import ModuleKit
import Platform
import Shell
import Support

/// What one run gave.
struct Run {
    var status: Int32 = 0
    let out: String
    let err: String
    let programs: [Program]

    var lines: [String] { out.split(separator: "\n", omittingEmptySubsequences: false).dropLast().map(String.init) }

    init(_ console: FakeConsole) {
        let state = console.take()
        out = String(decoding: state.output, as: UTF8.self)
        err = state.errors
        programs = state.programs
    }
}

/// A home folder, a clock and a server, with every module pointed at that server.
final class World: @unchecked Sendable {
    static let key = "s3cr3t+K/ey=77"

    /// The built program, for the tests that need a real process.
    static let program: String = {
        let bundle = Bundle.allBundles.first { $0.bundlePath.hasSuffix(".xctest") }?.bundleURL
            .deletingLastPathComponent()
        return (bundle ?? Bundle.main.bundleURL).appending(path: "apish").path
    }()

    let home = Scratch()
    let clock: FakeClock
    let server: LoopbackServer
    /// Changed only by the one test that owns the world, between its runs.
    var environment: [String: String]

    init(_ server: LoopbackServer = LoopbackServer(.json("[]")), zone: Zone = .utc) {
        self.server = server
        clock = FakeClock(zone: zone)
        environment = ["HOME": home.path, "BROWSER": "browser", "TERM": "xterm", "TZ": "UTC", "NO_COLOR": "1"]
        for name in (Catalog.modules.map(\.name) + Catalog.manifests.keys).map({ $0.uppercased() }) {
            environment["APISH_\(name)_URL"] = server.url
            environment["APISH_\(name)_RATE"] = "off"
        }
        for name in ["NYT", "GURUNAVI", "HOTPEPPER"] { environment[name + "_API_KEY"] = Self.key }
    }

    convenience init(_ first: LoopbackServer.Reply, _ rest: LoopbackServer.Reply...) {
        self.init(LoopbackServer(inTurn: [first] + rest))
    }

    convenience init(answer: @escaping @Sendable (LoopbackServer.Received) -> LoopbackServer.Reply) {
        self.init(LoopbackServer(answer))
    }

    var requests: [LoopbackServer.Received] { server.requests }

    func application(_ console: FakeConsole) -> Application {
        Application(environment: environment, console: console, clock: clock)
    }

    func run(_ arguments: [String], console: FakeConsole = FakeConsole()) async -> Run {
        let status = await application(console).run(arguments: arguments)
        var run = Run(console)
        run.status = status.code
        return run
    }

    func script(_ text: String, _ options: String...) async -> Run { await run(options + ["-c", text]) }

    /// The rows as bare lines of TSV.
    func cells(_ text: String, _ options: String...) async -> Run {
        await run(options + ["-o", "tsv", "--no-header", "-c", text])
    }

    /// A session that takes lines as the prompt does. `answers` are for its questions.
    func prompt(_ arguments: [String] = [], answers: [String] = [], height: Int = 1000) throws -> Typist {
        let console = FakeConsole(terminal: Terminal(width: 200, height: height), input: answers)
        return try Typist(in: self, arguments: arguments, console: console)
    }

    /// Runs a command line in the home folder, where `apish` is the built program.
    func shell(_ command: String) async throws -> (status: Int32, out: String, err: String) {
        let status = try await blocking {
            try runShell("cd; { \(command)\n} </dev/null >.out 2>.err", environment: self.processEnvironment)
        }
        return (status, home.read(".out") ?? "", home.read(".err") ?? "")
    }

    func terminal(_ arguments: String...) throws -> PseudoTerminal {
        try PseudoTerminal(Self.program, arguments: arguments, environment: processEnvironment)
    }

    private var processEnvironment: [String: String] {
        environment.merging(["PATH": File(Self.program).folder.path + ":/usr/bin:/bin"]) { own, _ in own }
    }
}

struct Typist {
    let shell: Shell
    private let console: FakeConsole
    /// Keeps the server and the home folder alive.
    private let world: World

    init(in world: World, arguments: [String], console: FakeConsole) throws {
        self.world = world
        self.console = console
        shell = try world.application(console).prepare(arguments: arguments).shell
    }

    @discardableResult
    func type(_ lines: String...) async -> Run {
        for line in lines { _ = await shell.run(typed: line) }
        return Run(console)
    }
}

extension LoopbackServer.Reply {
    /// A made-up page of NYT's search, whose articles are numbered on from `first`.
    static func articles(from first: Int = 0, count: Int = 10, hits: Int = 10) -> Self {
        let docs = (first..<first + max(count, 0)).map {
            #"{"_id":\#($0),"web_url":"https://example.com/\#($0)","headline":{"main":"h\#($0)"}}"#
        }
        return .json(#"{"response":{"docs":[\#(docs.joined(separator: ","))],"metadata":{"hits":\#(hits)}}}"#)
    }

    static let user: Self = .json(#"{"login":"a","id":1}"#)
}

/// Runs work that blocks on a thread of its own, so that other tests can go on.
func blocking<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
    try await withCheckedThrowingContinuation { done in
        Thread.detachNewThread { done.resume(with: Result(catching: work)) }
    }
}
