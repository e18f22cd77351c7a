import Endpoints
import Essentials

/// How a module's users sign in. A manifest, the configuration and `auth login` may each give a part.
package struct OAuthSettings: Sendable, Equatable {
    package enum Flow: String, CaseIterable, Sendable { case code, device, client, password }

    /// Where a client's secret goes in a request for a token.
    package enum ClientAuthentication: String, CaseIterable, Sendable { case basic, body }

    /// The provider's addresses, by their keys in a manifest.
    package enum Address: String, CaseIterable, Sendable {
        case token = "token_url"
        case authorize = "authorize_url"
        case device = "device_url"
        case revoke = "revoke_url"
        case redirect = "redirect_url"
        case issuer
    }

    package var flow: Flow?
    /// All that the API offers.
    package var flows: [Flow] = []
    package var addresses: [Address: URL] = [:]
    package var clientID: String?
    package var scopes: [String]?
    package var clientAuthentication: ClientAuthentication?
    /// Further fields for the first request of a flow, such as `audience`.
    package var parameters: Query = [:]

    package init() {}

    package func offers(_ wanted: Flow) -> Bool { flow == wanted || flows.contains(wanted) }

    /// These, with whatever `other` has in their place. Another issuer brings its own addresses.
    package func overridden(by other: OAuthSettings?) -> OAuthSettings {
        guard var merged = other else { return self }
        var kept = merged.addresses[.issuer] == nil ? addresses : addresses.filter { $0.key == .redirect }
        // Another provider's tokens must not be sent to this one to be revoked.
        if merged.addresses[.token] != nil { kept[.revoke] = nil }
        merged.addresses.merge(kept) { own, _ in own }
        merged.flow = merged.flow ?? flow
        if merged.flows.isEmpty { merged.flows = flows }
        merged.clientID = merged.clientID ?? clientID
        merged.scopes = merged.scopes ?? scopes
        merged.clientAuthentication = merged.clientAuthentication ?? clientAuthentication
        merged.parameters = Query(parameters.items.filter { merged.parameters[$0.name] == nil }) + merged.parameters
        return merged
    }
}
