import Foundation
import Platform
import Support
import Testing

@Suite struct RequestsPageTests {
    /// What each line of the page's last table must send: its method and target, and a part of its body.
    private static let sent = [
        ("GET /x?q=tide", ""), ("HEAD /x", ""), ("GET /x", ""), ("GET /x", ""), ("POST /x", "name=Buoy"),
        ("POST /x", #"{"a":1}"#), ("POST /x", #"name="log"; filename="log.txt""#), ("GET /x", ""), ("DELETE /x", ""),
        ("GET /x?q=tide", ""), ("PUT /x", #"{"name":"Buoy","price":4.5}"#),
        ("PATCH /x?dry=1", #"{"size":{"width":2}}"#), ("GET /repos/a/b/issues", ""),
        ("POST /repos/a/b/issues", #"{"title":"Leak","milestone":3}"#),
        ("POST /graphql", #"{"query":"{ viewer { login } }"}"#),
    ]

    @Test func eachLineForPeopleFromOtherProgramsRuns() async throws {
        let page = try (File(projectRoot) / "docs/requests.md").text()
        let table = try #require(page.components(separatedBy: "| Theirs | Ours |").last)
        let lines = table.matches(of: /` \| `(.+)` \|/).map { String($0.1) }
        try #require(lines.count == Self.sent.count)
        let answer = #"{"data":{"viewer":{"login":"a"}}}"#
        let world = World(.json(answer))
        world.environment["GH_TOKEN"] = World.key
        try world.home.write("log.txt", "calm")
        for (line, (start, body)) in zip(lines, Self.sent) {
            let before = world.requests.count
            let run = try await world.shell("apish " + line.replacing("URL", with: world.server.url + "/x"))
            #expect(run.status == 0, "\(line): \(run.err)")
            let requests = world.requests.dropFirst(before)
            #expect(requests.map { "\($0.method) \($0.target)" } == [start], "\(line)")
            #expect(requests.allSatisfy { body.isEmpty ? $0.body.isEmpty : $0.body.contains(body) }, "\(line)")
        }
        #expect(world.requests.count { $0.headers["X-Trace"] == "1" } == 1)
        #expect(world.home.read("copy.json") == answer)
    }
}
