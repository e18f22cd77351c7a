import Endpoints
import Foundation
import Support
import Synchronization

/// A made-up API with its own provider of tokens, which accepts each refresh token once.
final class Shop: Sendable {
    typealias Rule = @Sendable (LoopbackServer.Received) -> LoopbackServer.Reply?

    static let password = "correct+horse"
    static let secret = "client-s3cret"

    let world: World

    /// `rule` answers first, where it has an answer.
    init(oauth: String = "token_url: URL/token", cache: Int = 0, rule: @escaping Rule = { _ in nil }) throws {
        let issued = Mutex(0)
        world = World { request in
            if let reply = rule(request) { return reply }
            guard request.path.hasSuffix("/token") else { return .json(#"[{"id":1}]"#) }
            return issued.withLock { count in
                if let offered = request.form["refresh_token"], offered != "refresh-token-\(count)" {
                    return .json(#"{"error":"invalid_grant"}"#, status: 400)
                }
                count += 1
                return .json(
                    #"{"access_token":"access-token-\#(count)","refresh_token":"refresh-token-\#(count)","expires_in":3600}"#
                )
            }
        }
        for name in ["shop", "depot"] {
            try write(
                "plugins/\(name).yaml",
                """
                apish: 1
                name: \(name)
                base: URL
                cache: \(cache)
                auth:
                  in: bearer
                  oauth: {client_id: cli, authorize_url: URL/authorize?tenant=t, device_url: URL/device, \(oauth)}
                commands:
                  items: {get: /items}
                  make: {post: /items}
                """)
        }
    }

    /// Writes a file of the configuration, with the server's address for `URL`.
    func write(_ name: String, _ text: String) throws {
        try world.home.write(".config/apish/" + name, text.replacing("URL", with: world.server.url))
    }

    func run(_ line: String, input: String...) async -> Run {
        await world.run(["-c", line], console: FakeConsole(input: input))
    }

    @discardableResult
    func logIn(_ more: String = "") async -> Run {
        await run("auth login shop username=mira " + more, input: Self.password)
    }

    /// The token that `shop items` sends; `nil` if it fails.
    func tokenInUse(_ more: String = "") async -> String? {
        await run("shop items " + more).status == 0 ? world.requests.last?.bearer : nil
    }

    var exchanges: [LoopbackServer.Received] { world.requests.filter { $0.path.hasSuffix("/token") } }
    var renewals: [String] { exchanges.compactMap { $0.form["refresh_token"] } }
    var store: String { world.home.read(".local/share/apish/tokens.json") ?? "" }
}

extension LoopbackServer.Received {
    var form: Query { Query(encoded: body.replacing("+", with: "%20")) }
    var bearer: String? { headers["Authorization"]?.replacing("Bearer ", with: "") }
    var isRenewal: Bool { form["grant_type"] == "refresh_token" }
}
