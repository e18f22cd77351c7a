import Foundation
import Platform
import Support
import Testing
import Text

/// APIs that come by a curl line, a collection or a manifest's lines.
@Suite struct BringingTests {
    @Test(arguments: 1...25) func curlTakesBackWhatIsPrinted(seed: Int) async throws {
        var random = SeededGenerator(seed: seed)
        let pieces = ["a", " ", "'", "\"", "$x", "&", "=", "%", "+", "潮", "\\", "|", "#", "{", "!", "@"]
        func word() -> String {
            ("v" + (1...5).compactMap { _ in pieces.randomElement(using: &random) }.joined() + "z").asWord
        }
        let world = World()
        let verb = ["get", "post", "put", "patch", "delete"][seed % 5]
        let form = verb == "post" && seed.isMultiple(of: 2) ? "--form" : ""
        let line = "\(verb) \(world.server.url)/things a=\(word()) --query q=\(word()) \(form) -H 'X-Trace: 1'"
        let printed = await world.script(line, "--print-curl")
        let run = await world.script(line + "\n" + printed.out, "--no-cache")
        try #require(world.server.requests.count == 2, "\(printed.out)\(run.err)")
        let (typed, pasted) = (world.server.requests[0], world.server.requests[1])
        #expect([typed.method, typed.target, typed.body] == [pasted.method, pasted.target, pasted.body])
        for name in ["Content-Type", "X-Trace"] { #expect(typed.headers[name] == pasted.headers[name]) }
    }

    @Test func aCollectionSendsNeitherADisabledItemNorAKeyThatItDoesNotAskFor() async throws {
        let world = World()
        world.environment["TIDES_API_KEY"] = "made-up-key"
        let path = try world.home.write(
            "c.json",
            """
            {"info": {"name": "Tides", "schema": "https://schema.getpostman.com/json/collection/v2.1.0/collection.json"},
             "item": [{"name": "Station", "request": {"method": "GET", "url": "\(world.server.url)/stations/:id",
               "header": [{"key": "X-Off", "value": "1", "disabled": true}, {"key": "X-Open", "value": "{{open}}"}]}}]}
            """)
        _ = await world.script("plugin import \(path) name=tides\ntides station 7")
        let request = try #require(world.server.requests.first)
        #expect(request.target == "/stations/7")
        #expect(["X-Off", "X-Open", "Authorization"].compactMap { request.headers[$0] }.isEmpty)
    }

    @Test(arguments: [
        ("range 1 $n", Int32(0)), ("range 1 $n | save stolen.json", 2), ("get https://example.com", 2),
        ("range 1 2 | !cat", 2),
    ])
    func aManifestsLinesReachNothingOutside(lines: String, status: Int32) async throws {
        let world = World()
        try world.home.write(
            "plugins/tides.yaml",
            """
            apish: 1
            name: tides
            base: https://api.example.com
            commands:
              upto:
                parameters: {n: {default: 2}}
                lines: \(lines)
            """)
        let run = await world.cells("tides upto", "--demo", "--plugins", world.home.path + "/plugins")
        #expect((run.status, run.lines) == (status, status == 0 ? ["1", "2"] : []))
    }

    @Test(arguments: [
        ("sec facts 1 | fields taxonomy tag unit val", ["us-gaap\tAssets\tUSD\t5200000"]),
        ("sec tickers | fields ticker", ["TIDE"]),
        ("nws forecast 39.7456 -97.0892 | fields temperature", ["41", "28"]),
        ("quakes event xx1 | fields properties.time", ["1798070400000"]),
    ])
    func theCatalogueGivesItsRows(line: String, rows: [String]) async {
        #expect(await World().cells(line, "--demo").lines == rows)
    }
}
