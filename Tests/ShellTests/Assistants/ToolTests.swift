import Checker
import Endpoints
import Foundation
import JSON
import Runtime
import Support
import Testing
import Verbs

@Suite struct ToolTests {
    private static let verbs = Verb.groups.flatMap { $0.verbs }.map(\.signature)

    @Test func exactlyTheseVerbsAndOptionsAreOpen() {
        let verbs: Set = [
            "next", "help", "echo", "let", "keep", "use", "range", "assert", "modules", "commands", "each",
            "show", "fields", "chart", "to", "where", "sort", "take", "skip", "last", "unique", "flatten", "add", "sql",
            "count", "count by", "sum", "mean", "median", "min", "max", "stats", "join", "append", "grep", "diff",
            "batch", "param",
        ]
        let options: Set = [
            "all", "limit", "output", "no-header", "no-formula-guard", "print-url", "quiet", "keep-going", "help",
            "left", "as", "full", "until", "every", "dry-writes", "partial", "dates", "decimal", "encoding",
        ]
        #expect(Set(Self.verbs.filter { $0.traits.contains(.openToAssistants) }.map(\.name)) == verbs)
        #expect(Set(Option.all.filter(\.isOpenToAssistants).map(\.name)) == options)
    }

    @Test func everyClosedVerbIsRefusedBeforeAnythingRuns() async throws {
        let assistant = try Assistant(World(.articles()), "--allow-writes")
        for verb in Self.verbs where !verb.traits.contains(.openToAssistants) {
            let lines = (["nyt search x"] + verb.examples).joined(separator: "\n")
            let answer = await assistant.call("write", ["lines": lines])
            #expect(answer.isError && answer.text.contains("not open to assistants"), "\(verb.name): \(answer.text)")
        }
        #expect(assistant.world.requests.isEmpty && assistant.world.home.files.isEmpty)
    }

    @Test func everyClosedOptionIsRefusedBeforeAnythingRuns() async throws {
        let assistant = try Assistant(World(.user))
        for option in Option.all where !option.isOpenToAssistants {
            let answer = await assistant.run("github user a \(option.spelling) \(option.placeholder == nil ? "" : "1")")
            #expect(answer.isError && answer.text.contains(option.spelling), "\(answer.text)")
        }
        #expect(assistant.world.requests.isEmpty)
    }

    @Test func onlyTheToolWriteWrites() async throws {
        let shop = try Shop { $0.path == "/items" ? .json(#"[{"sent":"\#($0.bearer ?? "")"}]"#) : nil }
        await shop.logIn()
        let assistant = try Assistant(shop.world, "--allow-writes", "--modules", "shop")
        for line in ["shop items\nshop make", "shop items | each shop make", "shop items | !cat", "github user a"] {
            #expect(await assistant.run(line).isError)
        }
        #expect(shop.world.requests.count == 1)
        let answer = await assistant.call("write", ["lines": "shop make -o json"])
        #expect(!answer.isError && answer.text.contains("sent") && !answer.text.contains("access-token"))
        #expect(shop.world.requests.last?.bearer == "access-token-1")
    }

    @Test func anAnswerIsCutAtARowAndItsHandleHasThemAll() async throws {
        let assistant = try Assistant()
        let answer = await assistant.run("range 1 1000 -o jsonl")
        let rows = try answer.lines.dropLast(2).map { try JSON(parsing: $0)["value"].int }
        #expect((9000...10240).contains(answer.text.utf8.count) && rows == (1...1000).prefix(rows.count).map { $0 })
        #expect(answer.text.contains("\n\(1000 - rows.count) more rows not shown"))
        #expect(await assistant.run("count", from: answer.handle).lines.first == "1000")
        #expect(await assistant.run("count").isError)
    }

    @Test func aLongTableLeavesRoomForTheTotalAfterIt() async throws {
        let answer = try await Assistant().run("range 1 5000\ncount")
        #expect(answer.lines.dropLast().last == "5000" && answer.text.utf8.count < 10240)
    }

    @Test func theHandleUsedLongestAgoExpires() async throws {
        let assistant = try Assistant()
        let oldest = await assistant.run("range 1 2").handle
        let second = await assistant.run("range 1 3").handle
        for _ in 1...49 { _ = await assistant.run("range 1 1") }
        let answer = await assistant.run("count", from: oldest)
        #expect(answer.isError && answer.text.contains("expired"))
        #expect(await assistant.run("count", from: second).lines.first == "3")
    }

    @Test func aMistakeSaysHowToPutItRight() async throws {
        let assistant = try Assistant()
        #expect(await assistant.run("github repso a").text.contains("`repos`?"))
        #expect(await assistant.call("run", [:]).text.contains("needs the argument `lines`"))
        #expect(await assistant.call("describe", ["name": "github repos"]).text.hasPrefix("github repos"))
    }

    @Test func findRanksThePlainestMatchFirstAndOffersNothingClosed() async throws {
        let world = World()
        let others = (1...30).map { "  get-customers-part\($0): {get: /c/\($0), summary: List a customer's parts}" }
        try world.home.write(
            ".config/apish/plugins/pay.yaml",
            """
            apish: 1
            name: pay
            base: \(world.server.url)
            commands:
            \(others.joined(separator: "\n"))
              get-customers: {get: /customers, summary: List all customers}
              post-customers: {post: /customers, summary: Create a customer}
              refunds: {get: /v1/refunds}
            """)
        let assistant = try Assistant(world)
        let found = await assistant.call("find", ["words": "list customers"]).lines
        #expect(found.first == "pay get-customers: List all customers" && found.count == 16)
        #expect(await assistant.call("find", ["words": "refund"]).lines == ["pay refunds: /v1/refunds"])
        let closed = await assistant.call("find", ["words": "create save"]).text
        #expect(!closed.contains("post-customers") && !closed.contains("save:"))
    }

    @Test func theExamplesInTheToolsDescriptionAreRight() async throws {
        let tools = await (try Assistant()).send(#"{"id":1,"method":"tools/list"}"#)["result"]["tools"].elements
        let description = try #require(tools.first { $0["name"].text == "run" }?["description"].text)
        let examples = description.components(separatedBy: "\n").filter {
            $0.hasPrefix("github") || $0.hasPrefix("nyt")
        }
        let repos = #"[{"name":"a","stargazers_count":11,"owner":{"login":"o"}},{"name":"b","stargazers_count":12}]"#
        #expect(await World().script(examples.joined(separator: "\n"), "--check").status == 0)
        #expect(await World(.json(repos), .json("[]")).cells(try #require(examples.first)).lines == ["b\t", "a\to"])
    }
}
