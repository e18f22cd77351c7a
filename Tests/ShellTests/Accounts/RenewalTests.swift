import Endpoints
import Foundation
import Support
import Testing

/// Mostly the faults that other clients have shipped.
@Suite struct RenewalTests {
    @Test func renewsEarlyAndSavesTheRotatedToken() async throws {
        let shop = try Shop()
        await shop.logIn()
        for number in 2...3 {
            shop.world.clock.advance(3570)
            #expect(await shop.tokenInUse() == "access-token-\(number)")
        }
        #expect(shop.renewals == ["refresh-token-1", "refresh-token-2"])
    }

    @Test(arguments: ["", #","refresh_token":null"#, #","refresh_token":"""#])
    func anAbsentRefreshTokenKeepsTheOldOne(rest: String) async throws {
        let shop = try Shop { $0.isRenewal ? .json(#"{"access_token":"newer","expires_in":60\#(rest)}"#) : nil }
        await shop.logIn()
        for _ in 1...2 {
            shop.world.clock.advance(4000)
            #expect(await shop.tokenInUse() == "newer")
        }
        #expect(shop.renewals == ["refresh-token-1", "refresh-token-1"])
    }

    /// The login is made on the tests' clock, so its token has long expired for a real process.
    @Test func eightProcessesRenewOnceEvenIfLockFilesAreDeleted() async throws {
        let shop = try Shop { request in
            if request.isRenewal { usleep(500_000) }
            return nil
        }
        await shop.logIn()
        let run = try await shop.world.shell(
            "for n in 1 2 3 4 5 6 7 8; do apish shop items -o jsonl & rm -f .local/share/apish/*.lock; done; wait")
        #expect(run.out == String(repeating: "{\"id\":1}\n", count: 8) && shop.renewals == ["refresh-token-1"])
    }

    @Test func aSessionWithAnOldTokenDoesNotEraseANewerOne() async throws {
        let shop = try Shop()
        await shop.logIn()
        let early = try shop.world.prompt()
        await early.type("shop items")
        shop.world.clock.advance(4000)
        #expect(await shop.tokenInUse() == "access-token-2")
        await early.type("shop items")
        #expect(shop.world.requests.last?.bearer == "access-token-2" && shop.renewals.count == 1)
    }

    @Test(arguments: [(401, 1), (403, 0)]) func renewsOnceAfterA401(status: Int, renewals: Int) async throws {
        let shop = try Shop { $0.path == "/items" ? .json("{}", status: status) : nil }
        await shop.logIn()
        #expect(await shop.run("shop items").status == 4 && shop.renewals.count == renewals)
    }

    @Test(
        arguments: [
            (.reset, true), (.json(#"{"error":"invalid_grant"}"#, status: 503), true), (.json("<html>"), true),
            (.json(#"{"error":"invalid_grant"}"#, status: 400), false),
            (.json(#"{"error":"bad_refresh_token"}"#), false),
        ] as [(LoopbackServer.Reply, Bool)])
    func onlyADeadGrantIsDiscarded(reply: LoopbackServer.Reply, isKept: Bool) async throws {
        let shop = try Shop { $0.isRenewal ? reply : nil }
        await shop.logIn()
        shop.world.clock.advance(4000)
        let run = await shop.run("shop items")
        #expect(run.status != 0 && run.err.contains("auth login shop") != isKept)
        #expect(shop.store.contains("refresh-token-1") == isKept)
    }

    @Test func requestsSideBySideOpenNoBrowser() async throws {
        let run = try await Shop().run("range 1 8 | each shop items --query n=$.value")
        #expect(run.status == 2 && run.err.contains("auth login shop") && run.programs.isEmpty)
    }

    @Test func aLargeTokenIsKeptAndItsEndIsShown() async throws {
        let token = String(repeating: "abcdefgh", count: 1000)
        let shop = try Shop { $0.path == "/token" ? .json(#"{"access_token":"\#(token)","expires_in":60}"#) : nil }
        await shop.logIn("scopes=read,offline_access")
        #expect(await shop.tokenInUse() == token)
        shop.world.clock.advance(61)
        #expect(
            await shop.world.cells("auth | where module = shop | fields key account scopes expires").lines
                == ["expired\tmira\tread offline_access\t2024-04-03T12:01:00Z"])
    }

    @Test func aTokenServesNoOtherModuleOrProviderOnItsHost() async throws {
        let shop = try Shop()
        await shop.logIn()
        #expect(await shop.run("depot items").status == 2)
        try shop.write("config.yaml", "modules: {shop: {oauth: {token_url: URL/other/token}}}")
        #expect(await shop.run("shop items").status == 2 && shop.world.requests.count == 1)
    }

    @Test func theCacheOutlastsARenewal() async throws {
        let shop = try Shop(cache: 86400)
        await shop.logIn()
        _ = await shop.run("shop items")
        shop.world.clock.advance(4000)
        #expect(await shop.run("shop items --query other=1\nshop items").status == 0 && shop.renewals.count == 1)
        #expect(shop.world.requests.count { $0.target == "/items" } == 1)
    }

    @Test func tokensAreOnlyInTheirStore() async throws {
        let shop = try Shop(cache: 60) { $0.method == "GET" ? .json(#"[{"sent":"\#($0.bearer ?? "")"}]"#) : nil }
        shop.world.environment["SHOP_CLIENT_SECRET"] = Shop.secret
        var shown = await shop.logIn("--verbose").err
        shop.world.clock.advance(4000)
        let home = shop.world.home
        for line in ["shop items --verbose", "shop items --print-curl", "shop items --response", "auth"] {
            let run = await shop.world.script(line, "--record", home.path + "/\(line.count).har")
            #expect(run.status == 0)
            shown += run.out + run.err
        }
        shown += home.files.filter { !$0.hasSuffix("tokens.json") }.compactMap(home.read).joined()
        #expect(shop.renewals.count == 1)
        for secret in ["access-token-", "refresh-token-", Shop.secret, "horse"] { #expect(!shown.contains(secret)) }
    }

    @Test func aStoreOfALaterVersionIsNotOverwritten() async throws {
        let shop = try Shop()
        try shop.world.home.write(".local/share/apish/tokens.json", #"{"version":2}"#)
        #expect(await shop.logIn().status != 0 && shop.store == #"{"version":2}"#)
    }
}
