import Endpoints
import Essentials

extension Request {
    /// A command that makes this request in a POSIX shell that has each key's variable.
    ///
    /// - Parameter bodyFile: The file that the body was read from, if it was.
    package func curlCommand(
        hidingBodySecrets: Bool = true, bodyFile: String? = nil, savingTo download: String? = nil,
        connection: ConnectionOptions = .init()
    ) -> String {
        var words =
            ["curl", "--globoff"] + (download.map { ["--fail", "--output", $0.shellQuoted] } ?? ["--compressed"])
        for field in ConnectionOptions.fields {
            // To curl, a colon in a certificate's name starts its password.
            let path = connection[keyPath: field.path].map {
                field.curl == "--cert" ? $0.replacing(":", with: "\\:") : $0
            }
            words += path.map { [field.curl, $0.shellQuoted] } ?? []
        }
        if method == .head {
            words.append("--head")
        } else if method != .get || body != nil {
            words += ["--request", method.description.shellQuoted]
        }
        words.append(url.absoluteString.shellQuoted)
        for field in headers.fields {
            words += [
                "--header", (field.value.isEmpty ? field.name + ";" : "\(field.name): \(field.value)").shellQuoted,
            ]
        }
        let (shown, hidden) = hidingBodySecrets ? withBodySecretsHidden() : (self, [])
        // Within single quotes, a variable would be plain text.
        func unquotingVariables(_ word: String) -> String {
            word.replacing(/\$[A-Z0-9_]+/) { match in
                hidden.contains { $0.description == match.0 } ? "'\"\(match.0)\"'" : String(match.0)
            }
        }
        words += credentials.flatMap(arguments) + shown.parts.flatMap(\.curlArguments).map(unquotingVariables)
        if let bodyFile {
            words += ["--data-binary", ("@" + bodyFile).shellQuoted]
        } else if let body = shown.body {
            words += ["--data-raw", unquotingVariables(String(decoding: body, as: UTF8.self).shellQuoted)]
        }
        return words.joined(separator: " ")
    }

    private func arguments(for credential: Credential) -> [String] {
        let variable = "\"\(credential.secret)\""
        switch credential.place.kind {
        case .query(let name):
            // curl has to encode the key. `--url-query` needs curl 7.87, so it is used only where `--get` would not do.
            let option = method.isRead && body == nil ? ["--get", "--data-urlencode"] : ["--url-query"]
            return option + [(name.percentEncoded() + "=").shellQuoted + variable]
        case .header(let name, _):
            return ["--header", "\(name): \(credential.missingPrefix)".shellQuoted + variable]
        case .signature(let service, let region):
            let token =
                credential.secret.value.count { $0 == "\n" } > 1
                ? ["--header", #""X-Amz-Security-Token: $AWS_SESSION_TOKEN""#] : []
            return [
                "--aws-sigv4", "aws:amz:\(region):\(service)".shellQuoted, "--user",
                #""$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY""#,
            ] + token
        case .basic(let user?):
            return ["--user", (user + ":").shellQuoted + variable]
        case .basic(nil):
            return ["--user", variable + (credential.secret.value.contains(":") ? "" : ":")]
        }
    }
}

extension Request.Part {
    fileprivate var curlArguments: [String] {
        func quoted(_ text: String) -> String {
            "\"" + text.replacing("\\", with: "\\\\").replacing("\"", with: "\\\"") + "\""
        }
        func field(_ value: String, usualType: String?) -> [String] {
            ["--form", ("\(name)=\(value)" + ((statedType ?? usualType).map { ";type=" + $0 } ?? "")).shellQuoted]
        }
        return switch content {
        case .text(let text) where statedType == nil: ["--form-string", "\(name)=\(text)".shellQuoted]
        case .text(let text): field(quoted(text), usualType: nil)
        case .json(let text): field(quoted(text), usualType: "application/json")
        case .file(let path): field("@" + quoted(path), usualType: Self.mediaType(ofFile: path))
        }
    }
}

extension String {
    fileprivate var shellQuoted: String {
        var result = "'"
        for scalar in unicodeScalars { result += scalar == "'" ? #"'\''"# : String(scalar) }
        return result + "'"
    }
}
