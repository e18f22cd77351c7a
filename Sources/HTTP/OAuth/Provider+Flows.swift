import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Text

/// The four ways to a first grant.
extension Provider {
    /// How long the browser is waited for.
    private static let patience: TimeInterval = 600

    package func signInAsClient() async throws -> Grant {
        try await redeem(["grant_type": "client_credentials"] + client.openingFields, into: newGrant(.client))
    }

    package func signIn(user: String, password: String) async throws -> Grant {
        var grant = newGrant(.password)
        grant.user = user
        return try await redeem(
            ["grant_type": "password", "username": user, "password": password] + client.openingFields, into: grant)
    }

    /// The code flow with PKCE (RFC 7636) and a redirect to this machine (RFC 8252).
    ///
    /// - Parameters:
    ///   - visit: Sends the user to an address.
    ///   - pasted: A line that the user has typed, if there is one by now.
    ///   - rejectPaste: Tells the user that the line was not the redirect. The wait goes on.
    package nonisolated(nonsending) func signInWithBrowser(
        visit: (URL) -> Void, pasted: () -> String?, rejectPaste: () -> Void
    ) async throws -> Grant {
        let page = try address(.authorize)
        let listener = try LoopbackListener(at: client.settings.addresses[.redirect])
        let (state, verifier) = (Self.randomText(), Self.randomText())
        let fields: Query = [
            "response_type": "code", "client_id": client.settings.clientID ?? "", "redirect_uri": listener.address,
            "state": state,
            "code_challenge": Self.challenge(for: verifier), "code_challenge_method": "S256",
        ]
        visit(page.adding(fields + client.openingFields))
        let deadline = ContinuousClock.now + .seconds(Self.patience)
        while ContinuousClock.now < deadline {
            let typed = pasted().flatMap { $0.trimmed.isEmpty ? nil : LoopbackListener.query(ofTarget: $0.trimmed) }
            if let typed, typed["state"] != state { rejectPaste() }
            if let answer = typed?["state"] == state ? typed : listener.redirect(withState: state) {
                let code = try code(in: answer, from: page.origin)
                return try await redeem(
                    [
                        "grant_type": "authorization_code", "code": code, "redirect_uri": listener.address,
                        "code_verifier": verifier,
                    ],
                    into: newGrant(.code))
            }
            try await Task.sleep(for: .milliseconds(20))
        }
        throw Failure(SignInProblem.timedOut)
    }

    /// The device flow (RFC 8628). `show` is given the code to type, and where.
    package nonisolated(nonsending) func signInOnAnotherDevice(show: (_ code: String, _ address: String) -> Void)
        async throws -> Grant
    {
        let offer = try await post(client.openingFields, to: .device, expecting: "device_code")
        show(offer["user_code"].scalar ?? "", offer["verification_uri"].text ?? offer["verification_url"].text ?? "")
        let deadline = clock.now + (offer["expires_in"].seconds ?? Self.patience)
        var interval = min(offer["interval"].seconds ?? 5, 600)
        let fields: Query = [
            "grant_type": "urn:ietf:params:oauth:grant-type:device_code",
            "device_code": offer["device_code"].scalar ?? "",
        ]
        while clock.now < deadline {
            try await clock.sleep(seconds: interval)
            do {
                return try await redeem(fields, into: newGrant(.device))
            } catch let failure as Failure where failure.providerCode == "authorization_pending" {
                continue
            } catch let failure as Failure where failure.providerCode == "slow_down" || failure.isPassing {
                interval += 5
            }
        }
        throw Failure(SignInProblem.timedOut)
    }

    package static func challenge(for verifier: String) -> String { base64URL(Digest.sha256Bytes(verifier.utf8)) }

    private func code(in redirect: Query, from host: String) throws -> String {
        let issuer = metadata["issuer"].text ?? client.settings.addresses[.issuer]?.absoluteString
        if redirect["iss"] == nil, metadata["authorization_response_iss_parameter_supported"].bool == true {
            throw Failure(
                SignInProblem.noUsableAnswer(
                    host: host, reason: "the redirect does not name its issuer, as it promised to"))
        }
        if let stated = redirect["iss"], let issuer, stated.split(separator: "/") != issuer.split(separator: "/"),
            !issuer.contains("{tenantid}")
        {
            throw Failure(SignInProblem.noUsableAnswer(host: host, reason: "the redirect came from another issuer"))
        }
        guard let code = redirect["code"], redirect["error"] == nil else {
            throw Failure(
                SignInProblem.refused(
                    host: host, code: redirect["error"] ?? "no code", words: redirect["error_description"]))
        }
        return code
    }

    private func newGrant(_ flow: OAuthSettings.Flow) -> Grant { client.emptyGrant(id: Self.randomText(), flow: flow) }

    private static func randomText() -> String { base64URL((0..<32).map { _ in UInt8.random(in: .min ... .max) }) }

    private static func base64URL(_ bytes: [UInt8]) -> String {
        Data(bytes).base64EncodedString().replacing("+", with: "-").replacing("/", with: "_").replacing("=", with: "")
    }
}

extension Failure {
    /// Whether the provider was out of reach or busy, so that asking again may help.
    fileprivate var isPassing: Bool { problem is SignInProblem && [.noAnswer, .apiFailed].contains(status) }
}
