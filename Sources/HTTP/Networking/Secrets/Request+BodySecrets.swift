import Endpoints
import Essentials
import JSON
import Text

/// Passwords and tokens in a body, which are hidden as those in a query are.
extension Request {
    /// What must appear in no answer that is shown or kept.
    var secrets: [Credential] { credentials + withBodySecretsHidden().secrets.map { Credential($0, in: .bearer) } }

    /// The request with a variable in the place of each such value, and those values.
    package func withBodySecretsHidden() -> (request: Request, secrets: [Secret]) {
        var secrets: [Secret] = []
        func hidden(_ value: String, named name: String) -> String {
            guard name.namesASecretInBody, !value.isEmpty else { return value }
            secrets.append(Secret(value, name: name.asVariable))
            return secrets[secrets.count - 1].description
        }
        func hidden(_ json: JSON, named name: String) -> JSON {
            switch json.kind {
            case .object: JSON(object: json.members.map { ($0, hidden($1, named: $0)) })
            case .array: JSON(array: json.elements.map { hidden($0, named: name) })
            case .string: JSON(hidden(json.scalar ?? "", named: name))
            default: json
            }
        }
        var request = self
        request.parts = parts.map { part in
            guard case .text(let text) = part.content else { return part }
            var shown = Part(name: part.name, content: .text(hidden(text, named: part.name)))
            shown.statedType = part.statedType
            return shown
        }
        if let body, headers["Content-Type"]?.hasPrefix("application/x-www-form-urlencoded") == true {
            let items = Query(encoded: String(decoding: body, as: UTF8.self)).items.map { item in
                let value = hidden(item.value ?? "", named: item.name)
                return item.name.percentEncoded() + "=" + (value == item.value ? value.percentEncoded() : value)
            }
            request.body = Data(items.joined(separator: "&").utf8)
        } else if let json = body.flatMap({ try? JSON(parsing: $0) }) {
            request.body = hidden(json, named: "").data
        }
        return (secrets.isEmpty ? self : request, secrets)
    }
}
