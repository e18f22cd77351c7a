import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Text

/// Finds a provider's addresses from its issuer (RFC 8414, OpenID Connect).
struct Discovery {
    let issuer: URL

    private static let keys: [OAuthSettings.Address: String] = [
        .token: "token_endpoint", .authorize: "authorization_endpoint", .device: "device_authorization_endpoint",
        .revoke: "revocation_endpoint",
    ]

    static func addresses(in document: JSON) -> [OAuthSettings.Address: URL] {
        keys.compactMapValues { document[$0].text.flatMap(URL.init(web:)) }
    }

    func document(fetch: (URL) async throws -> Response) async throws -> JSON {
        for url in places {
            let response = try await fetch(url)
            guard response.status < 500, response.status != 429 else {
                throw Failure(SignInProblem.providerFailed(host: issuer.origin, status: response.status))
            }
            guard response.isSuccess, let json = try? response.json(), let stated = json["issuer"].text else {
                continue
            }
            guard matches(stated) else {
                throw Failure(
                    SignInProblem.noUsableAnswer(
                        host: issuer.origin, reason: "it names another issuer, \(stated.excerpt(200))"))
            }
            return json
        }
        throw Failure(
            SignInProblem.noUsableAnswer(host: issuer.origin, reason: "it publishes no addresses; give token_url"))
    }

    private var places: [URL] {
        let path = issuer.path().split(separator: "/").map { "/" + $0 }.joined()
        let paths = [
            "/.well-known/oauth-authorization-server" + path, "/.well-known/openid-configuration" + path,
            path + "/.well-known/openid-configuration",
        ]
        return paths.distinct().compactMap { URL(web: issuer.origin + $0) }
    }

    /// Microsoft's document for all tenants has a placeholder in the tenant's place.
    private func matches(_ stated: String) -> Bool {
        let (theirs, ours) = (stated.split(separator: "/"), issuer.absoluteString.split(separator: "/"))
        return theirs.elementsEqual(ours) { $0 == $1 || $0 == "{tenantid}" }
    }
}
