import Support
import Testing

/// Recordings as browsers and Playwright write them.
@Suite struct ForeignRecordingTests {
    private let world = World()

    private func replay(_ responses: String...) async throws -> Run {
        let entries = responses.map {
            #"{"request":{"method":"GET","url":"\#(world.server.url)/x"},"response":\#($0)}"#
        }
        let file = try world.home.write("har/r.har", #"{"log":{"entries":[\#(entries.joined(separator: ","))]}}"#)
        let run = await world.cells("get \(world.server.url)/x", "--replay", file)
        #expect(world.requests.isEmpty)
        return run
    }

    @Test(arguments: [#"{"size":3,"_file":"body.json"}"#, #"{"encoding":"base64","text":"Wz\nhd"}"#])
    func findsTheBody(content: String) async throws {
        try world.home.write("har/body.json", "[8]")
        #expect(try await replay(#"{"status":200,"content":\#(content)}"#).lines == ["8"])
    }

    @Test(arguments: [#"{"status":200,"content":{"size":3}}"#, #"{"status":0}"#, #"{"status":304,"content":{}}"#])
    func passesOverATryWithNoBody(first: String) async throws {
        #expect(try await replay(first, #"{"status":200,"content":{"text":"[8]"}}"#).lines == ["8"])
    }

    @Test func aMissingBodyIsAFailureAndNoEmptyList() async throws {
        let run = try await replay(#"{"status":200,"content":{"size":3}}"#)
        #expect(run.status == 3 && run.err.contains("not its answer's body"))
    }

    @Test(arguments: ["../outside.json", ".hidden.json", "absent.json"])
    func readsOnlyBodiesThatAreBesideIt(name: String) async throws {
        for file in ["outside.json", "har/.hidden.json"] { try world.home.write(file, "[8]") }
        let run = try await replay(#"{"status":200,"content":{"_file":"\#(name)"}}"#)
        #expect((run.status, run.out) == (3, ""))
        #expect(run.err.contains("not beside it"))
    }
}
