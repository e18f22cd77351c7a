import Endpoints
import Essentials
import JSON
import ModuleKit
import Rows

/// The `oauth` block of a manifest, from every flow that a description offers.
struct OAuthBlock {
    /// The names of OpenAPI 3 and of Swagger 2, with the flow that suits a person best first.
    private static let flowNames: [(flow: OAuthSettings.Flow, names: [String])] = [
        (.code, ["authorizationCode", "accessCode"]), (.device, ["deviceAuthorization"]), (.password, ["password"]),
        (.client, ["clientCredentials", "application"]),
    ]

    let schemes: [Element]
    /// What relative addresses start from.
    let base: URL?

    private var offered: [(flow: OAuthSettings.Flow, details: Element)] {
        Self.flowNames.compactMap { flow, names in details(ofFlowNamed: names).map { (flow, $0) } }
    }

    /// The addresses for tokens that differ from the first flow's, since a manifest has only one.
    var omissions: [String] {
        let offered = offered
        let chosen = offered.first.flatMap { address($0.details["tokenUrl"].text) }
        return offered.flatMap { flow, details in
            ["tokenUrl", "refreshUrl"].compactMap { name in
                guard let other = address(details[name].text), other != chosen else { return nil }
                return "the \(flow.rawValue) flow's \(name), \(other); every flow uses `token_url`"
            }
        }
    }

    /// `nil` if no flow is one that apish can run.
    var json: JSON? {
        let offered = offered
        let issuer = schemes.lazy.compactMap(issuer).first
        guard !offered.isEmpty || issuer != nil else { return nil }
        var block = Entries()
        block.add("flow", text: (offered.first?.flow ?? .code).rawValue)
        if offered.count > 1 { block.add("flows", JSON(array: offered.map { JSON($0.flow.rawValue) })) }
        for (key, name) in [
            ("token_url", "tokenUrl"), ("authorize_url", "authorizationUrl"), ("device_url", "deviceAuthorizationUrl"),
        ] {
            block.add(key, text: offered.lazy.compactMap { address($0.details[name].text) }.first)
        }
        block.add("issuer", text: offered.isEmpty ? issuer : nil)
        return block.json
    }

    private func details(ofFlowNamed names: [String]) -> Element? {
        let candidates = schemes.filter { $0["type"].text == "oauth2" }.map { scheme in
            names.contains(scheme["flow"].text ?? "") ? scheme : scheme["flows"][names[0]]
        }
        return candidates.first { address($0["tokenUrl"].text) != nil }
    }

    private func issuer(of scheme: Element) -> String? {
        address(scheme["openIdConnectUrl"].text).map { $0.replacing("/.well-known/openid-configuration", with: "") }
    }

    private func address(_ text: String?) -> String? {
        guard let text, !text.isEmpty else { return nil }
        // The base is a folder, whether or not it ends in a slash.
        let folder = base.flatMap {
            URL(string: $0.absoluteString.hasSuffix("/") ? $0.absoluteString : $0.absoluteString + "/")
        }
        return URL(string: text, relativeTo: folder).flatMap { URL(web: $0.absoluteString) }?.absoluteString
    }
}
