import Endpoints
import Foundation
import OAuth
import Support
import Synchronization
import Testing

@Suite struct LoginTests {
    @Test func theCodeFlowOutlastsStrayRequestsAndProvesItsChallenge() async throws {
        let shop = try Shop(oauth: "token_url: URL/token, scopes: [read, offline_access], parameters: {audience: api}")
        let console = FakeConsole()
        async let login = shop.world.run(["auth", "login", "shop"], console: console)
        var page: String?
        for _ in 0..<6000 where page == nil {
            try await Task.sleep(for: .milliseconds(10))
            page = console.take().programs.first?.arguments.last
        }
        let asked = Query(encoded: try #require(page.flatMap { URL(string: $0)?.query(percentEncoded: true) }))
        let (redirect, state) = (try #require(asked["redirect_uri"]), try #require(asked["state"]))
        for stray in [
            ["get", redirect + "/favicon.ico"], ["get", redirect + "?code=bad&state=old"],
            ["get", redirect + "?code=bad&state=\(state)", "-X", "OPTIONS"],
        ] { #expect(await shop.world.run(stray).err.contains("404")) }
        _ = await shop.world.run(["get", redirect + "?code=good&state=\(state)&iss=https://id.example&new=1"])
        #expect(await login.status == 0)
        let sent = try #require(shop.exchanges.first).form
        #expect([asked["tenant"], asked["scope"], asked["audience"]] == ["t", "read offline_access", "api"])
        #expect([sent["code"], sent["redirect_uri"]] == ["good", redirect])
        #expect(sent["code_verifier"].map(Provider.challenge) == asked["code_challenge"])
        #expect(await shop.tokenInUse() == "access-token-1")
    }

    @Test func theDeviceFlowGoesByTheCodeAndNotTheStatus() async throws {
        let polls = Mutex<[LoopbackServer.Reply]>([
            .json(#"{"error":"authorization_pending"}"#, status: 428), .json(#"{"error":"slow_down"}"#),
            .json("", status: 429),
        ])
        let shop = try Shop { request in
            guard request.path == "/device" else { return polls.withLock { $0.isEmpty ? nil : $0.removeFirst() } }
            return .json(#"{"device_code":"hidden","user_code":"AB-CD","verification_url":"https://id.example/d"}"#)
        }
        shop.world.environment["SHOP_CLIENT_SECRET"] = Shop.secret
        let run = await shop.run("auth login shop flow=device")
        #expect(run.status == 0 && run.err.contains("https://id.example/d and enter the code AB-CD"))
        #expect(!run.err.contains("hidden") && shop.world.clock.elapsed == 35)
        let opening = try #require(shop.world.requests.first)
        #expect(opening.headers["Authorization"]?.hasPrefix("Basic ") == true)
    }

    @Test(arguments: [("authorization_pending", "in time"), ("access_denied", "access_denied")])
    func theDeviceFlowEnds(code: String, words: String) async throws {
        let shop = try Shop {
            .json($0.path == "/device" ? #"{"device_code":"d","expires_in":"20"}"# : #"{"error":"\#(code)"}"#)
        }
        let run = await shop.run("auth login shop flow=device")
        #expect(run.status == 4 && run.err.contains(words))
    }

    @Test func aClientNeedsNoLoginAndEncodesItsBasicHeader() async throws {
        let shop = try Shop(oauth: "flow: client, token_url: URL/token")
        shop.world.environment["SHOP_CLIENT_ID"] = "my app"
        shop.world.environment["SHOP_CLIENT_SECRET"] = "a+b/c:d="
        let state = "auth | where module = shop | fields key"
        #expect(await shop.world.cells(state).lines == ["client"])
        for _ in 1...2 { #expect(await shop.tokenInUse() == "access-token-1") }
        #expect(shop.exchanges.map(\.bearer) == ["Basic bXkrYXBwOmElMkJiJTJGYyUzQWQlM0Q="])
        #expect(await shop.world.cells(state).lines == ["signed in"])
    }

    @Test(arguments: [("", [nil, Shop.secret]), (", client_auth: body", [Shop.secret])] as [(String, [String?])])
    func theSecretGoesInTheBodyWhereBasicIsRefused(setting: String, sent: [String?]) async throws {
        let shop = try Shop(oauth: "token_url: URL/token" + setting) {
            $0.bearer == nil ? nil : .json(#"{"error":"invalid_client"}"#, status: 401)
        }
        #expect(await shop.run("auth login shop flow=client", input: Shop.secret).status == 0)
        #expect(shop.exchanges.map { $0.form["client_secret"] } == sent)
    }

    @Test func thePasswordFlowNamesTheHostAndKeepsNoPassword() async throws {
        let shop = try Shop()
        #expect(await shop.logIn().err.hasPrefix("Signing in to shop at \(shop.world.server.url)."))
        #expect(shop.exchanges.first?.form["password"] == Shop.password)
        #expect(!shop.world.home.everything.contains("horse"))
        let file = shop.world.home.path + "/.local/share/apish/tokens.json"
        #expect(try FileManager.default.attributesOfItem(atPath: file)[.posixPermissions] as? Int == 0o600)
    }

    @Test(arguments: ["flow=client", "username=mira"]) func anEmptySecretIsNotSent(words: String) async throws {
        let shop = try Shop()
        #expect(await shop.run("auth login shop " + words).status == 2 && shop.world.requests.isEmpty)
    }

    @Test(arguments: [
        "access_token=given&scope=a%2Cb", #"{"access_token":"given","expires_in":"3599","refresh_token":null}"#,
        #"{"ok":true,"authed_user":{"access_token":"given","token_type":"user"}}"#,
    ])
    func readsTheAnswersOfProvidersThatStray(answer: String) async throws {
        let shop = try Shop { $0.path == "/token" ? .json(answer) : nil }
        await shop.logIn()
        #expect(await shop.tokenInUse() == "given")
    }

    @Test func anErrorWithStatus200IsARefusalAndQuotesNoPassword() async throws {
        let shop = try Shop { _ in .json(#"{"error":"no","error_description":"not \#(Shop.password)"}"#) }
        let run = await shop.logIn()
        #expect(run.status == 4 && !run.err.contains("horse") && shop.store.isEmpty)
    }

    @Test func followsNoRedirectOfTheProvider() async throws {
        let shop = try Shop { _ in .json("", status: 307, headers: ["Location": "/elsewhere"]) }
        #expect(await shop.logIn().status != 0 && shop.world.requests.count == 1)
    }

    @Test(arguments: [("/realm", 0), ("/{tenantid}", 0), ("/other", 1)])
    func discoveryTriesThreePlacesAndChecksTheIssuer(stated: String, refusals: Int) async throws {
        let shop = try Shop(oauth: "issuer: URL/realm/") { request in
            let origin = "http://" + (request.headers["Host"] ?? "")
            guard request.path.hasPrefix("/realm/.well-known") else {
                return request.method == "GET" ? .json("{}", status: 404) : nil
            }
            return .json(#"{"issuer":"\#(origin + stated)","token_endpoint":"\#(origin)/found/token"}"#)
        }
        #expect(await shop.logIn().err.contains("another issuer") == (refusals == 1))
        let paths = [
            "/.well-known/oauth-authorization-server/realm", "/.well-known/openid-configuration/realm",
            "/realm/.well-known/openid-configuration", "/found/token",
        ]
        #expect(shop.world.requests.map(\.path) == Array(paths.dropLast(refusals)))
    }

    @Test func signingOutForgetsTheTokensEvenIfRevokingFails() async throws {
        let shop = try Shop(oauth: "token_url: URL/token, revoke_url: URL/revoke") {
            $0.path == "/revoke" ? .json("", status: 503) : nil
        }
        await shop.logIn()
        #expect(await shop.run("auth remove shop").err.contains("not revoked"))
        #expect(shop.world.requests.last?.form["token"] == "refresh-token-1" && !shop.store.contains("token-1"))
    }

    @Test(arguments: [
        (
            """
            openapi: 3.0.3
            servers: [{url: "https://api.example/v1"}]
            components:
              securitySchemes:
                o:
                  type: oauth2
                  flows:
                    clientCredentials: {tokenUrl: /token, scopes: {}}
                    authorizationCode: {authorizationUrl: authorize, tokenUrl: /token, scopes: {}}
            """,
            ["flow: code", "flows: [code, client]", "https://api.example/token", "https://api.example/v1/authorize"]
        ),
        (
            """
            swagger: "2.0"
            host: api.example
            securityDefinitions: {o: {type: oauth2, flow: application, tokenUrl: "https://id.example/t", scopes: {}}}
            """, ["flow: client", "https://id.example/t"]
        ),
        (
            """
            openapi: 3.0.3
            servers: [{url: "https://api.example"}]
            components:
              securitySchemes:
                o:
                  type: oauth2
                  flows:
                    authorizationCode: {authorizationUrl: /authorize, tokenUrl: /token, scopes: {}}
                    clientCredentials: {tokenUrl: /machines, scopes: {}}
            """, ["# Left out: the client flow's tokenUrl, https://api.example/machines"]
        ),
    ])
    func importWritesTheBlock(head: String, expected: [String]) async throws {
        let world = World()
        let rest = "\ninfo: {title: T, version: '1'}\nsecurity: [{o: []}]\npaths: {/a: {get: {responses: {}}}}\n"
        let run = await world.run(["plugin", "import", try world.home.write("d.yaml", head + rest), "name=api"])
        let manifest = world.home.read(".config/apish/plugins/api.yaml") ?? ""
        for words in expected { #expect(manifest.contains(words)) }
        #expect(run.err.contains("auth login api"))
    }
}
