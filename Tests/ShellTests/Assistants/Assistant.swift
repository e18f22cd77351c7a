import Assistants
import Foundation
import JSON
import Support

@testable import Application

/// A client of `apish --mcp` in this process.
struct Assistant {
    struct Answer {
        let text: String
        let isError: Bool

        var lines: [String] { text.components(separatedBy: "\n") }
        var handle: String { String(lines.last?.trimmingPrefix("results=") ?? "") }
    }

    let world: World
    private let server: AssistantServer
    /// Has what the server sends unasked.
    let console = FakeConsole()

    init(_ world: World = World(), _ options: String...) throws {
        self.world = world
        let start = try world.application(console).prepare(arguments: ["--mcp"] + options)
        server = try AssistantServer(host: start.host, settings: start.launch.settings) { [console] in
            console.write($0)
        }
    }

    static func message(calling tool: String, _ arguments: [String: String], id: Int = 1) -> String {
        let json = JSON(object: arguments.map { ($0.key, JSON($0.value)) })
        return #"{"id":\#(id),"method":"tools/call","params":{"name":"\#(tool)","arguments":\#(json)}}"#
    }

    /// The function waits for the reply.
    func start(_ line: String) -> @Sendable () async -> JSON? { server.start(Data(line.utf8)) }

    func send(_ line: String) async -> JSON { await start(line)() ?? .null }

    func call(_ tool: String, _ arguments: [String: String]) async -> Answer {
        let result = await send(Self.message(calling: tool, arguments))["result"]
        return Answer(
            text: result["content"].elements.first?["text"].text ?? "", isError: result["isError"].bool != false)
    }

    func run(_ lines: String, from handle: String = "") async -> Answer {
        await call("run", ["lines": lines, "results": handle])
    }
}
