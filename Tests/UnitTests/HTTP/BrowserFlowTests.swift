import Endpoints
import Failures
import Foundation
import ModuleKit
import OAuth
import Rows
import Support
import Testing

@Suite struct BrowserFlowTests {
    /// Gives the code back as the token.
    private struct Echo: Transport {
        func send(_ request: Request) async throws -> Response {
            let form = Query(encoded: String(decoding: request.body ?? Data(), as: UTF8.self))
            return Response(status: 200, body: Data(#"{"access_token":"\#(form["code"] ?? "")"}"#.utf8))
        }
    }

    private func provider(at origin: String = "https://id.example") async throws -> Provider {
        var settings = OAuthSettings()
        settings.addresses[.token] = URL(string: origin + "/token")
        settings.addresses[.authorize] = URL(string: origin + "/authorize")
        return try await Provider(OAuthClient(settings, secret: nil), needing: [], wire: Echo(), clock: FakeClock())
    }

    /// Pastes the lines in turn, with the sign-in's state for `STATE`.
    private func paste(_ lines: String...) async throws -> (token: String, rejected: Int) {
        var (left, state, rejected) = (lines[...], "", 0)
        let grant = try await provider().signInWithBrowser(
            visit: { state = Query(encoded: $0.query() ?? "")["state"] ?? "" },
            pasted: { left.popFirst()?.replacing("STATE", with: state) }, rejectPaste: { rejected += 1 })
        return (grant.accessToken, rejected)
    }

    @Test func theChallengeIsThatOfRFC7636() {
        #expect(
            Provider.challenge(for: "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk")
                == "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM")
    }

    @Test func aPastedAddressNeedsTheState() async throws {
        let result = try await paste(
            "", "http://127.0.0.1/callback?code=old&state=old", " http://127.0.0.1/callback?code=new&state=STATE#_ ")
        #expect(result.token == "new" && result.rejected == 1)
    }

    @Test func aRedirectWithAnErrorIsARefusal() async {
        let failure = await #expect(throws: Failure.self) { try await paste("/?error=access_denied&state=STATE") }
        #expect(failure?.status == .refused)
    }

    @Test func secretsNeedHTTPS() async throws {
        let plain = try await provider(at: "http://id.example")
        let failure = await #expect(throws: Failure.self) { try await plain.signIn(user: "a", password: "b") }
        #expect(failure?.message.contains("only to an https address") == true)
    }

    @Test func theRedirectCanBeSetButOnlyToThisMachine() throws {
        let address = try LoopbackListener(at: URL(string: "http://localhost/done")).address
        #expect(address.hasPrefix("http://localhost:") && address.hasSuffix("/done"))
        #expect(throws: Failure.self) { try LoopbackListener(at: URL(string: "http://id.example/done")) }
    }
}
