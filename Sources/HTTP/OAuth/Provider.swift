import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Networking
import Platform

/// This program as a provider knows it.
package struct OAuthClient: Sendable {
    package var settings: OAuthSettings
    package var secret: String?

    package init(_ settings: OAuthSettings, secret: String?) {
        self.settings = settings
        self.secret = secret
    }

    /// The address that gets the secrets, as far as is known without asking.
    package var providerName: String {
        (settings.addresses[.token] ?? settings.addresses[.issuer])?.absoluteString ?? ""
    }

    func emptyGrant(id: String, flow: OAuthSettings.Flow) -> Grant {
        Grant(
            id: id, provider: providerName, flow: flow, clientID: settings.clientID, scopes: settings.scopes ?? [],
            askedScopes: settings.scopes ?? [])
    }

    /// The fields that the first request of every flow has.
    var openingFields: Query {
        (settings.scopes?.joinedIfAny(" ").map { ["scope": $0] as Query } ?? [:]) + settings.parameters
    }
}

/// The exchanges with a provider of tokens (RFC 6749).
package struct Provider: Sendable {
    /// The standard has the header's parts percent-encoded, but some providers do not decode them.
    private enum SecretPlace { case header, unencodedHeader, body, nowhere }

    /// The codes that show that the client was recognised.
    private static let verdicts: Set<String> = [
        "invalid_grant", "invalid_scope", "bad_refresh_token", "invalid_refresh_token", "authorization_pending",
        "slow_down", "access_denied", "expired_token",
    ]

    let wire: any Transport
    let clock: any WallClock
    package var client: OAuthClient
    /// What the issuer publishes about itself, if it was asked.
    private(set) var metadata: JSON = .null
    /// The addresses that were given, and those that discovery found.
    private var addresses: [OAuthSettings.Address: URL]

    /// Asks the issuer, if there is one, for the addresses that the settings lack.
    package init(
        _ client: OAuthClient, needing needed: [OAuthSettings.Address], wire: any Transport, clock: any WallClock
    ) async throws {
        self.client = client
        self.wire = wire
        self.clock = clock
        addresses = client.settings.addresses
        guard let stated = addresses[.issuer], needed.contains(where: { addresses[$0] == nil }) else { return }
        let document = try await Discovery(issuer: stated).document { try await send(Request(url: $0)) }
        addresses.merge(Discovery.addresses(in: document)) { own, _ in own }
        metadata = document
    }

    package func address(_ name: OAuthSettings.Address) throws -> URL {
        guard let url = addresses[name] else { throw Failure(SignInProblem.lacksSetting(name.rawValue)) }
        try url.requireSecure()
        return url
    }

    /// Asks for tokens, and returns the grant with them.
    func redeem(_ fields: Query, into old: Grant) async throws -> Grant {
        let sent = clock.now
        var grant = old
        grant.take(try await post(fields, to: .token, expecting: "access_token"), sent: sent)
        guard !grant.accessToken.isEmpty, Headers.Field(name: "Authorization", value: grant.accessToken).isValid else {
            throw Failure(
                SignInProblem.noUsableAnswer(
                    host: try address(.token).origin, reason: "the token cannot be sent in a header"))
        }
        return grant
    }

    /// Tells the provider to forget a grant, if it has an address for that (RFC 7009).
    package func revoke(_ grant: Grant) async throws {
        guard addresses[.revoke] != nil else { return }
        _ = try await post(["token": grant.refreshToken ?? grant.accessToken], to: .revoke, expecting: nil)
    }

    /// Providers differ on where a secret goes, so each way is tried until one of them gets a verdict on the request itself.
    func post(_ fields: Query, to name: OAuthSettings.Address, expecting key: String?) async throws -> JSON {
        let url = try address(name)
        var refusals: [Failure] = []
        for way in secretPlaces(at: name) {
            do {
                return try await answer(to: request(fields, to: url, way: way), hiding: fields, expecting: key)
            } catch let failure as Failure where failure.providerCode.map(Self.verdicts.contains) == false {
                refusals.append(failure)
            }
        }
        throw refusals.first { $0.providerCode != "invalid_client" } ?? refusals[0]
    }

    /// As the settings say, else as the provider does, else the header and then the body.
    private func secretPlaces(at name: OAuthSettings.Address) -> [SecretPlace] {
        guard let secret = client.secret else { return [.nowhere] }
        let pair = [client.settings.clientID ?? "", secret]
        let header: [SecretPlace] =
            pair.allSatisfy { $0.percentEncoded() == $0 } ? [.header] : [.header, .unencodedHeader]
        let supported = metadata["token_endpoint_auth_methods_supported"].elements.compactMap(\.text)
        let published =
            (supported.contains("client_secret_basic") ? header : [])
            + (supported.contains("client_secret_post") ? [.body] : [])
        let places =
            client.settings.clientAuthentication.map { $0 == .basic ? header : [.body] }
            ?? (published.isEmpty ? header + [.body] : published)
        // Some providers refuse a secret at their device address.
        return name == .device ? places + [.nowhere] : places
    }

    private func request(_ fields: Query, to url: URL, way: SecretPlace) -> Request {
        var request = Request(.post, url: url)
        var fields = fields
        let id = client.settings.clientID
        if way == .header || way == .unencodedHeader {
            let pair = [id ?? "", client.secret ?? ""].map {
                way == .header ? $0.percentEncoded().replacing("%20", with: "+") : $0
            }.joined(
                separator: ":")
            request.headers["Authorization"] = "Basic " + Data(pair.utf8).base64EncodedString()
        } else {
            if let id { fields.append("client_id", id) }
            if way == .body, let secret = client.secret { fields.append("client_secret", secret) }
        }
        return request.sending(form: fields)
    }

    private func send(_ bare: Request) async throws -> Response {
        try bare.url.requireSecure()
        var request = bare
        request.headers.merge(["Accept": "application/json", "User-Agent": "apish"])
        do {
            return try await wire.send(request)
        } catch let error as TransportError {
            throw Failure(SignInProblem.noUsableAnswer(host: request.url.origin, reason: error.description))
        }
    }

    /// An error may come with any status, and an answer may be a form.
    private func answer(to request: Request, hiding fields: Query, expecting key: String?) async throws -> JSON {
        let response = try await send(request)
        let host = request.url.origin
        let form = { Query(encoded: String(decoding: response.body, as: UTF8.self)) }
        let json = (try? response.json()) ?? JSON(object: form().items.map { ($0.name, JSON($0.value)) })
        guard response.status < 500 else {
            throw Failure(SignInProblem.providerFailed(host: host, status: response.status))
        }
        let isRefusal = (400..<500).contains(response.status) && response.status != 429
        if let code = json["error"].text ?? (isRefusal ? String(response.status) : nil) {
            let words = json["error_description"].text ?? (json["error"].text == nil ? json.errorMessage : nil)
            throw Failure(
                SignInProblem.refused(host: host, code: code, words: words.map { withoutSecrets($0, of: fields) }))
        }
        guard response.isSuccess else {
            throw Failure(SignInProblem.providerFailed(host: host, status: response.status))
        }
        // Slack puts a user's token one level down.
        let content = key.map { json[$0].kind == .null ? json["authed_user"] : json } ?? json
        if let key, content[key].scalar == nil {
            throw Failure(SignInProblem.noUsableAnswer(host: host, reason: "it has no \(key)"))
        }
        return content
    }

    /// A provider's error may quote what it was sent.
    private func withoutSecrets(_ words: String, of fields: Query) -> String {
        let secrets =
            ["password", "refresh_token", "code", "device_code", "token"].map { fields[$0] } + [client.secret]
        return Scrubber(secrets.compactMap { $0.map { Credential(Secret($0, name: "SECRET"), in: .bearer) } }).scrub(
            words)
    }
}

extension Failure {
    var providerCode: String? { (problem as? SignInProblem)?.code }
}

extension URL {
    var isLoopback: Bool { ["127.0.0.1", "localhost", "::1", "[::1]"].contains(host()?.lowercased()) }

    fileprivate func requireSecure() throws {
        guard scheme?.lowercased() == "https" || isLoopback else {
            throw Failure(SignInProblem.insecureAddress(origin))
        }
    }
}
