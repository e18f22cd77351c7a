import Essentials
import JSON
import ModuleKit

/// What a sign-in gave, and all that is needed to renew it.
package struct Grant: Sendable {
    /// Names the account for the cache and the quotas. It is no secret, and outlasts a renewal.
    package var id: String
    /// A grant is used only with the provider that gave it.
    package var provider: String
    package var flow: OAuthSettings.Flow
    package var clientID: String?
    /// Only if it was typed at the login, since no variable then has it.
    package var clientSecret: String?
    package var user: String?
    /// Those that were granted.
    package var scopes: [String]
    /// Those that were asked for, and are asked for again. Grants from before 2.0 do not say.
    var askedScopes: [String]?
    package var accessToken: String = ""
    package var refreshToken: String?
    package var expiry: Date?
    /// When to renew the token: a minute before its expiry, or a quarter of its life if that is less.
    var renewal: Date?

    package var canRenew: Bool { refreshToken != nil || flow == .client }

    func isFresh(at now: Date) -> Bool { !accessToken.isEmpty && renewal.map { now < $0 } != false }

    /// Takes in a provider's answer to a request that left at `sent`. Where no refresh token comes, the old one stays.
    mutating func take(_ answer: JSON, sent: Date) {
        accessToken = answer["access_token"].scalar ?? ""
        refreshToken = answer["refresh_token"].scalar.flatMap { $0.isEmpty ? nil : $0 } ?? refreshToken
        scopes = answer["scope"].text.map { $0.split { $0 == " " || $0 == "," }.map(String.init) } ?? scopes
        let lifetime = answer["expires_in"].seconds
        expiry = lifetime.map { sent + $0 }
        renewal = lifetime.map { sent + $0 - min($0 / 4, 60) }
    }
}

/// As an account of `tokens.json`. Times are in milliseconds since 1970.
extension Grant {
    init?(stored json: JSON) {
        guard let id = json["id"].text, let provider = json["provider"].text, let token = json["access_token"].text,
            let flow = json["flow"].text.flatMap(OAuthSettings.Flow.init)
        else { return nil }
        self.init(
            id: id, provider: provider, flow: flow, clientID: json["client_id"].text,
            clientSecret: json["client_secret"].text,
            user: json["user"].text, scopes: json["scopes"].elements.compactMap(\.text), accessToken: token,
            refreshToken: json["refresh_token"].text, expiry: json["expires_ms"].moment,
            renewal: json["renew_ms"].moment)
        askedScopes = json.member("asked_scopes").flatMap { $0.kind == .array ? $0.elements.compactMap(\.text) : nil }
    }

    var stored: JSON {
        func milliseconds(_ date: Date?) -> JSON { date.map { JSON(Int($0.timeIntervalSince1970 * 1000)) } ?? .null }
        return [
            "id": JSON(id), "provider": JSON(provider), "flow": JSON(flow.rawValue), "client_id": JSON(clientID),
            "client_secret": JSON(clientSecret), "user": JSON(user), "scopes": JSON(array: scopes.map { JSON($0) }),
            "access_token": JSON(accessToken), "refresh_token": JSON(refreshToken), "expires_ms": milliseconds(expiry),
            "renew_ms": milliseconds(renewal),
            "asked_scopes": askedScopes.map { JSON(array: $0.map { JSON($0) }) } ?? .null,
        ]
    }
}

extension JSON {
    /// A length of time, which some providers send as a string. Zero means none.
    var seconds: TimeInterval? { scalar.flatMap { Double($0) }.flatMap { $0 > 0 ? Swift.min($0, 1e10) : nil } }

    fileprivate var moment: Date? {
        int.map { Date(timeIntervalSince1970: Double(Swift.min(Swift.max($0, 0), 1 << 50)) / 1000) }
    }
}
