import Foundation
import JSON
import Support
import Testing

@Suite struct ProtocolTests {
    private static func modern(_ method: String, version: String = "2026-07-28") -> String {
        #"{"id":1,"method":"\#(method)","params":{"_meta":{"io.modelcontextprotocol/clientCapabilities":{},"io.modelcontextprotocol/protocolVersion":"\#(version)"}}}"#
    }

    @Test(arguments: ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28"])
    func opensWithInitialize(asked: String) async throws {
        let reply = try await Assistant().send(
            #"{"id":"a","method":"initialize","params":{"protocolVersion":"\#(asked)"}}"#)
        #expect(reply["id"].description == #""a""# && reply["result"]["instructions"].text != nil)
        #expect(reply["result"]["protocolVersion"].text == min(asked, "2025-11-25"))
    }

    @Test(arguments: [("server/discover", "supportedVersions"), ("tools/list", "tools")])
    func needsNoHandshakeInTheModernRevision(method: String, key: String) async throws {
        let result = try await Assistant().send(Self.modern(method))["result"]
        #expect(!result[key].elements.isEmpty && result["resultType"].text == "complete")
        #expect(result["ttlMs"].int == 0 && result["cacheScope"].text == "private")
    }

    @Test func theListIsSmallAndHasWriteOnlyIfAllowed() async throws {
        let list = #"{"id":1,"method":"tools/list"}"#
        let usual = try await Assistant().send(list)["result"]["tools"]
        let whole = try await Assistant(World(), "--allow-writes").send(list)["result"]["tools"]
        #expect(usual.elements.map { $0["name"].text } == ["find", "describe", "run"])
        #expect(whole.elements.map { $0["annotations"]["readOnlyHint"].bool } == [true, true, true, false])
        #expect(whole.description.utf8.count < 4000)
    }

    @Test(arguments: [
        ("{", -32700), ("[]", -32600), ("7", -32600), (#"{"id":null,"method":"ping"}"#, -32600),
        (#"{"id":1,"method":"nothing"}"#, -32601), (#"{"id":1,"method":"tools/call"}"#, -32602),
        (#"{"id":1,"method":"tools/list","params":{"cursor":""}}"#, -32602),
        (Assistant.message(calling: "write", ["lines": "echo a"]), -32602),
        (ProtocolTests.modern("ping").replacing("clientCapabilities", with: "other"), -32602),
        (ProtocolTests.modern("ping"), -32601), (ProtocolTests.modern("tools/list", version: "2099-01-01"), -32022),
    ])
    func aBadMessageGetsItsCode(line: String, code: Int) async throws {
        #expect(try await Assistant().send(line)["error"]["code"].int == code)
    }

    @Test func aBatchIsAnsweredWithoutItsNotifications() async throws {
        let reply = try await Assistant().send(#"[{"method":"new"},{"id":2,"method":"ping"}]"#)
        #expect(reply.description == #"[{"jsonrpc":"2.0","id":2,"result":{}}]"#)
    }

    @Test func theProgramOutlastsBadAndOversizedLines() async throws {
        let world = World()
        let large = #"{"id":1,"method":"ping","params":"\#(String(repeating: "x", count: 1 << 20))"}"#
        try world.home.write("in", "nonsense\n\n\(large)\r\n" + #"{"id":2,"method":"ping"}"#)
        let run = try await world.shell("apish --mcp <in")
        let replies = try run.out.split(separator: "\n").map { try JSON(parsing: String($0)) }
        #expect(run.status == 0 && replies.map { $0["error"]["code"].int ?? 0 }.sorted() == [-32700, -32600, 0])
    }

    @Test(arguments: [
        "github user slow",
        "range 1 1 | sql with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n",
    ])
    func aSlowCallBlocksNoOtherAndIsCancelledInSilence(line: String) async throws {
        let assistant = try Assistant(World(.stall))
        let slow = assistant.start(Assistant.message(calling: "run", ["lines": line], id: 9))
        #expect(await assistant.run("echo quick").text == "quick")
        #expect(await assistant.start(#"{"method":"notifications/cancelled","params":{"requestId":9}}"#)() == nil)
        #expect(await slow() == nil)
    }

    @Test func reportsProgressOnlyWhenAsked() async throws {
        let assistant = try Assistant(World(.user))
        let lines = "range 1 3 | each github user $.value"
        #expect(await !assistant.run(lines).isError && assistant.console.take().output.isEmpty)
        _ = await assistant.send(
            #"{"id":1,"method":"tools/call","params":{"name":"run","arguments":{"lines":"\#(lines)"},"_meta":{"progressToken":"p"}}}"#
        )
        let first = try JSON(parsing: Data(assistant.console.take().output.prefix { $0 != 0x0A }))
        #expect(first["params"]["progressToken"].text == "p" && first["params"]["progress"].int == 1)
    }
}
