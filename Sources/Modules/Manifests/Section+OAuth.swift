import Endpoints
import Essentials
import JSON
import ModuleKit
import Rows
import YAML

extension Section {
    private static let oauthKeys: [String] =
        ["flow", "flows", "client_id", "scopes", "client_auth", "parameters"]
        + OAuthSettings.Address.allCases.map(\.rawValue)

    /// The block under `oauth`.
    func oauth() throws(DocumentError) -> OAuthSettings? {
        guard let json = self["oauth"] else { return nil }
        let block = try Section(json, of: "`oauth`", keys: Self.oauthKeys)
        var settings = OAuthSettings()
        settings.flow = try block.choice("flow")
        let flows = try block.texts("flows") ?? []
        settings.flows = flows.compactMap { OAuthSettings.Flow(rawValue: $0.lowercased()) }
        guard settings.flows.count == flows.count else {
            throw block.mistake(at: "flows", "`flows` takes code, device, client and password")
        }
        for address in OAuthSettings.Address.allCases {
            settings.addresses[address] = try block.value(address.rawValue, "an http or https address") {
                $0.text.flatMap(URL.init(web:))
            }
        }
        settings.clientID = try block.text("client_id")
        settings.scopes = try block.texts("scopes")
        settings.clientAuthentication = try block.choice("client_auth")
        settings.parameters = try block.pairs("parameters").reduce(into: [:]) { $0.append($1.name, $1.value) }
        return settings
    }
}
