import Endpoints
import Foundation
import Support
import Testing

@Suite struct ProfileTests {
    private let shop: Shop

    init() throws {
        shop = try Shop(oauth: "flows: [password, client], token_url: URL/token")
        try shop.write(
            "config.yaml",
            """
            apish: 1
            modules:
              shop: {headers: {X-Api-Key: production, X-Team: blue}}
              crm: {jobs: 1}
            profiles:
              staging:
                shop: {base: URL/staging}
            """)
    }

    @Test func aProfileFallsBackToNoSecret() async {
        await shop.logIn()
        _ = await shop.run("auth set shop", input: "stored-key")
        for name in ["API_KEY", "CLIENT_ID", "CLIENT_SECRET"] { shop.world.environment["SHOP_" + name] = "production" }
        let run = await shop.run("shop items --profile staging")
        #expect(run.status == 2 && run.err.contains("shop --profile staging") && shop.world.requests.count == 1)
    }

    @Test func aProfileHasItsOwnAddressTokenAndHeaders() async throws {
        await shop.logIn()
        await shop.logIn("--profile staging")
        #expect(await shop.tokenInUse() == "access-token-1")
        shop.world.environment["APISH_PROFILE"] = "staging"
        #expect(await shop.tokenInUse() == "access-token-2")
        let sent = try #require(shop.world.requests.last)
        #expect([sent.path, sent.headers["X-Team"], sent.headers["X-Api-Key"]] == ["/staging/items", "blue", nil])
    }

    @Test(arguments: ["auth login depot username=mira", "auth set depot"])
    func aProfileCannotReplaceTheUsualSecret(line: String) async {
        let run = await shop.run(line + " --profile staging", input: "typed")
        #expect(run.status == 2 && run.err.contains("does not name depot") && shop.world.requests.isEmpty)
    }

    @Test func aWriteOutsideTheProfileGetsAWarning() async {
        shop.world.environment["DEPOT_API_KEY"] = World.key
        let run = await shop.run("depot make --profile staging")
        #expect(run.status == 0 && run.err.contains("warning") && run.err.contains("staging"))
    }

    @Test func thePromptShowsItAndTabCompletesIt() async throws {
        let world = shop.world
        let shown = try await blocking {
            try world.terminal().type("set profile st\t\n", awaiting: ") apish> ", thenPrompt: false)
        }
        #expect(shown.hasSuffix("\n(staging) apish> "))
    }

    @Test(arguments: [
        ("profiles:\n  staging:\n    shop: {bsae: x}", ":3:", "`base`?"),
        ("profiles:\n  staging:\n    shop:\n      oauth: {scope: a}", ":4:", "`scopes`?"),
        ("profiles:\n  staging:\n    shpo: {jobs: 1}", ":3:", "`shop`?"),
        ("profiles:\n  staging:\n    shp: {jobs: 1}", ":3:", "`shop`?"),
        ("profiles:\n  staging:\n    shop: {jobs: 1}\n    Shop: {jobs: 2}", ":4:", "twice"),
        ("profiles:\n  staging:\n    shop:\n      base:\n", ":4:", "`base` is empty"),
        ("apish: 1\nprofile: {}", ":2:", "`profiles`?"), ("apish: 2", ":1:", "version 2"),
        ("profiles:\n  default: {}", ":2:", "cannot name"), ("profiles: {stagging: {}}", "", "`stagging`?"),
        ("# nothing yet\n", "", "no profile `staging`"),
    ])
    func aMistakeNamesItsPlace(text: String, line: String, words: String) async throws {
        try shop.write("config.yaml", text)
        let run = await shop.run("shop items --print-url --profile staging")
        #expect(run.status == 2 && run.err.contains("config.yaml" + line) && run.err.contains(words), "\(run.err)")
    }
}
