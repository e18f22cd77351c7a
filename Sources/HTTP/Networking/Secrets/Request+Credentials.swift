import Endpoints
import Essentials
import Text

extension Request {
    /// Moves the keys that were typed into the address or the headers to `credentials`, where they are safe.
    ///
    /// Each takes the place of a module's key of the same name. `cursors` name pages, whatever they are called.
    package mutating func extractInlineCredentials(sparing cursors: [String] = []) {
        func isKey(_ name: String) -> Bool { !cursors.contains(name) && name.namesASecret }
        var typed = url.queryItems.items.filter { isKey($0.name) }.map { item in
            var credential = Credential(Secret(item.value ?? "", name: item.name.asVariable), in: .query(item.name))
            credential.mayBeFilter = item.name.merelyEndsInKey && !credentials.contains { $0.place == credential.place }
            return credential
        }
        typed += headers.fields.filter(\.name.namesASecret).map {
            Credential(Secret($0.value, name: $0.name.asVariable), in: .header($0.name))
        }
        if let user = url.user(percentEncoded: false),
            var parts = URLComponents(url: url, resolvingAgainstBaseURL: true)
        {
            let pair = user + ":" + (url.password(percentEncoded: false) ?? "")
            typed.append(Credential(Secret(pair, name: "USER_PASSWORD"), in: .basic()))
            parts.user = nil
            parts.password = nil
            url = parts.url ?? url
        }
        guard !typed.isEmpty else { return }
        url = url.removingQueryItems(where: isKey)
        headers.fields.removeAll(where: \.name.namesASecret)
        credentials = credentials.filter { old in !typed.contains { $0.field.name == old.field.name } } + typed
    }

    /// The address with each key's variable in its place, as `api-key=$NYT_API_KEY`.
    package var printableURL: String {
        credentials.reduce(url.absoluteString) { text, credential in
            guard case .query(let name) = credential.place.kind else { return text }
            return text + (text.contains("?") ? "&" : "?") + name.percentEncoded() + "=\(credential.secret)"
        }
    }

    /// The headers with each key's variable in its place.
    package var printableHeaders: Headers {
        Headers(headers.fields + credentials.filter { !$0.isInQuery }.map(\.field))
    }
}

extension Credential {
    var isInQuery: Bool { if case .query = place.kind { true } else { false } }

    /// The name that the key goes under, and its value with the variable in place of the key.
    var field: Headers.Field {
        switch place.kind {
        case .query(let name): Headers.Field(name: name, value: "\(secret)")
        case .header(let name, _): Headers.Field(name: name.capitalized, value: "\(missingPrefix)\(secret)")
        case .signature: Headers.Field(name: "Authorization", value: "$AWS_SIGNATURE")
        case .basic: Headers.Field(name: "Authorization", value: "Basic \(secret)")
        }
    }
}

extension Headers {
    /// A cookie that a server sets is a key that we have no variable for.
    var withoutCookies: Headers { Headers(fields.filter { $0.name.lowercased() != "set-cookie" }) }
}
