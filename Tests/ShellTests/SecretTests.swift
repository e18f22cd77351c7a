import Endpoints
import Foundation
import JSON
import Support
import Testing

@Suite struct SecretTests {
    @Test(arguments: [
        "s3cr3t+K/ey=77", "s3cr3t%2BK%2Fey%3D77", "s3cr3t%2bK/ey%253d77", #"s3cr3t\u002BK\/ey=77"#, "s3cr3t K/ey=77",
    ])
    func anEchoedKeyBecomesItsVariable(echo: String) async {
        let world = World(
            .json(#"{"results":[{"title":"<\#(echo)>"}]}"#, headers: ["X-Echo": echo, "Set-Cookie": "id=s3cr3t"]))
        let run = await world.script("nyt top -o raw", "--verbose", "--record", world.home.path + "/r.har")
        #expect(run.out == #"{"results":[{"title":"<$NYT_API_KEY>"}]}"#)
        #expect(run.err.contains("sent as a key"))
        #expect(!(run.err + world.home.everything).contains("s3cr3t"))
    }

    @Test func aBasicHeaderThatIsEchoedIsHiddenToo() async {
        let world = World { .json(#"{"detail":"\#($0.headers["Authorization"] ?? "")"}"#, status: 401) }
        world.environment["MAILCHIMP_API_KEY"] = "s3cr3t-us7"
        #expect(await world.script("mailchimp lists").err.contains("Basic $MAILCHIMP_API_KEY"))
    }

    @Test(arguments: [
        "--header 'Authorization: Bearer hunter22'", "--header=Cookie:sid=hunter22", "--query api_key=hunter22",
        "--header X-Auth-Token: hunter22",
        "token=hunter22", "--query accessToken=hunter22 --tpyo", "--header \"X-Key: hunter22",
    ])
    func aTypedKeyIsAKey(words: String) async throws {
        let world = World {
            .json(
                #"{"login":"\#($0.target) \#($0.headers["Authorization"] ?? $0.headers["Cookie"] ?? "")"}"#,
                headers: ["ETag": "1"])
        }
        let line = "github user a " + words
        let runs = [
            await world.script(line, "--verbose", "--record", world.home.path + "/r.har"),
            await world.script(line, "--print-curl"),
        ]
        let remembered = try await world.prompt().shell.withoutKeys(line)
        #expect(!(runs.map { $0.out + $0.err }.joined() + world.home.everything + remembered).contains("hunter22"))
    }

    @Test func aKeyEchoedInUTF16IsHidden() async {
        let body = #"{"results":[{"k":"\#(World.key)"}]}"#.data(using: .utf16)!
        let world = World(
            .response(Response(headers: ["Content-Type": "application/json; charset=utf-16"], body: body)))
        #expect(await world.cells("nyt top | fields k").lines == ["$NYT_API_KEY"])
    }

    @Test func honestDataIsLeftAlone() async {
        let world = World(.json(#"{"id":91234567,"lang":"english"}"#))
        #expect(
            await world.cells("get \(world.server.url) --query token=123456 --header 'Cookie: lang=english'").lines == [
                "91234567\tenglish"
            ])
    }

    @Test func aPageTokenIsNoKey() async {
        #expect(
            await World().script("get https://example.com/?pageToken=abcdefg --print-url").out
                == "https://example.com/?pageToken=abcdefg\n")
    }

    @Test func aKeyGoesToNoOtherOrigin() async {
        let other = LoopbackServer(.articles())
        let world = World { request in
            .json(
                "", status: 302,
                headers: [
                    "Location": request.path == "/hop" ? other.url + request.target : "/hop?" + request.query.encoded
                ])
        }
        #expect(await world.script("nyt search x --header 'Cookie: a=hunter22'").status == 0)
        #expect(world.requests.last?.query == ["q": "x", "api-key": World.key])
        #expect(other.requests.count == 1)
        #expect(!"\(other.requests)".contains("s3cr3t") && !"\(other.requests)".contains("hunter22"))
    }

    @Test func storesListsAndRemovesAKey() async throws {
        let world = World(.articles())
        world.environment["NYT_API_KEY"] = nil
        #expect(await world.script("nyt search x").err.contains("developer.nytimes.com"))
        #expect(await world.run(["auth", "set", "nyt"], console: FakeConsole(input: [" stored-key\r"])).status == 0)
        #expect(
            await world.cells("nyt search x | count\nauth | where module = nyt | fields key").lines == ["10", "stored"])
        #expect(world.requests.last?.query["api-key"] == "stored-key")
        let file = ".local/share/apish/keys.json"
        #expect(world.home.read(file) == #"{"version":1,"keys":{"nyt":"stored-key"}}"# + "\n")
        #expect(
            try FileManager.default.attributesOfItem(atPath: world.home.path + "/" + file)[.posixPermissions] as? Int
                == 0o600)
        #expect(await world.script("nyt search x\nauth remove nyt\nnyt search x").status == 2)
    }

    @Test func aKeyFileFromALaterVersionIsLeftAlone() async throws {
        let world = World()
        try world.home.write(".local/share/apish/keys.json", #"{"version":2}"#)
        #expect(await world.run(["auth", "set", "nyt"], console: FakeConsole(input: ["key"])).status == 1)
        #expect(world.home.read(".local/share/apish/keys.json") == #"{"version":2}"#)
    }
}

@Suite struct RecordingTests {
    @Test func aFailedRunReplaysWithNoKeyAndOnItsOwnDay() async throws {
        let world = World { $0.path.hasPrefix("/svc") ? .articles() : .json("{}", status: 404) }
        let har = world.home.path + "/r.har"
        let script = "nyt search 寿司 begin_date=today\ngithub user gone"
        let live = await world.script(script, "--record", har)
        #expect(try JSON(parsing: world.home.read("r.har")!)["log"]["entries"].elements.count == 2)
        world.environment = ["HOME": world.home.path]
        world.clock.advance(10 * 86_400)
        let replayed = await world.script(script, "--replay", har)
        #expect((replayed.status, replayed.out) == (4, live.out))
        #expect(await world.script("nyt search other", "--replay", har).status == 3)
        #expect(await world.script("nyt serch", "--record", har).status == 2)
        #expect(await world.script(script, "--replay", har).out == live.out)
        #expect(world.requests.count == 2)
    }

    @Test func readsABrowsersExport() async throws {
        let world = World()
        let har = try world.home.write(
            "b.har",
            """
            \u{FEFF}{"log":{"entries":[
            {"request":{"method":"GET","url":"https://a.example/old"},"response":{"status":0}},
            {"request":{"method":"GET","url":"https://a.example/old"},"response":{"status":301,"headers":[{"name":"location","value":"/new?b=2&a=x+y"}]}},
            {"request":{"method":"GET","url":"https://a.example/new?a=x%20y&b=2&key=zzz"},
             "response":{"status":200,"headers":[{"name":"content-encoding","value":"br"}],"content":{"encoding":"base64","text":"WzEsMl0="}}}]}}
            """)
        #expect(await world.cells("get https://a.example/old", "--replay", har).lines == ["1", "2"])
    }
}
