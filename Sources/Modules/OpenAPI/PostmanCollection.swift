import Endpoints
import Essentials
import JSON
import Manifests
import Networking
import Text

/// A Postman collection, 2.0 or 2.1, as the commands of a manifest. No key is copied, and no `{{…}}` is ever sent.
struct PostmanCollection {
    private struct Item {
        let name: String
        let request: JSON
        /// Its own, or else that of the nearest folder or of the collection.
        let auth: JSON

        var headers: [JSON] {
            request["header"].elements.filter { $0["disabled"].bool != true && $0["key"].text != nil }
        }
        var secretHeaders: [JSON] { headers.filter { $0["key"].plainText.namesASecret } }

        func header(_ name: String) -> String? {
            headers.first { $0["key"].plainText.equalsIgnoringCase(name) }?["value"].text
        }
    }

    private let items: [Item]
    /// Those that have a value, and are no secrets.
    private let variables: [String: String]

    /// `nil` for any other document.
    init?(_ root: JSON) {
        guard root["item"].kind == .array, root["info"].kind == .object else { return nil }
        items = Self.items(in: root, inheriting: .null)
        let inAuth = Set(
            items.flatMap { Self.variableNames(in: $0.auth.description) }
                + items.flatMap(\.secretHeaders).flatMap { Self.variableNames(in: $0["value"].plainText) })
        variables = root["variable"].elements.reduce(into: [:]) { known, variable in
            guard let name = variable["key"].text ?? variable["id"].text, variable["disabled"].bool != true,
                variable["type"].text != "secret", !name.namesASecret, !inAuth.contains(name)
            else { return }
            known[name] = variable["value"].text
        }
    }

    /// The address that most requests go to, if any names a whole one.
    var usualBase: String? { Self.commonest(items.compactMap { address(of: $0).base }) }

    var usualPlace: JSON {
        Self.commonest(items.compactMap { place(of: $0)?.description }.filter { $0 != "\"none\"" }).flatMap {
            try? JSON(parsing: $0)
        } ?? ["in": "bearer"]
    }

    /// With `keepsBases`, a request to another host than the usual one keeps that.
    func commands(keepsBases: Bool, omit: (_ what: String, _ command: String) -> Void) -> [(name: String, json: JSON)] {
        var names = UniqueNames()
        let (usualBase, usualPlace) = (usualBase, usualPlace)
        return items.compactMap { item in
            let method = item.request["method"].text?.lowercased() ?? "get"
            let (base, path, query) = address(of: item)
            let name = names.take(item.name.kebabCased.isEmpty ? "\(method) \(path)".kebabCased : item.name.kebabCased)
            guard base != nil || usualBase == nil || !keepsBases else {
                omit("the whole request, whose host is a variable with no value", name)
                return nil
            }
            var command = Entries()
            command.add("summary", text: item.name.plainParagraph(limit: 100))
            command.add("notes", text: Self.words(of: item.request["description"])?.plainParagraph(limit: 400))
            let isCommon = Import.methods.contains(method)
            command.add("method", text: isCommon ? nil : method.uppercased())
            command.add(isCommon ? method : "path", text: path)
            command.add("base", text: keepsBases && base != usualBase ? base : nil)
            let place = place(of: item)
            if place == nil, let type = item.auth["type"].text { omit("its way to sign in, \(type)", name) }
            command.add(
                "auth", place?.description == usualPlace.description ? nil : place ?? (item.auth.isEmpty ? "none" : nil)
            )
            command.add("headers", JSON(object: headers(of: item) { omit($0, name) }))
            command.add(
                "body",
                text: ["urlencoded": "form", "formdata": "multipart"][item.request["body"]["mode"].text ?? ""]
                    ?? item.header("Content-Type").flatMap { $0.contains("json") || $0.contains("{{") ? nil : $0 })
            command.add(
                "parameters",
                JSON(
                    object: parameters(
                        of: item, path: path, query: query.filter { $0["key"].text != place?["name"].text })))
            command.add("response", text: "auto")
            return (name, command.json)
        }
    }

    private static func items(in folder: JSON, inheriting outer: JSON) -> [Item] {
        func auth(_ own: JSON, else inherited: JSON) -> JSON {
            own["type"].text ?? "inherit" == "inherit" ? inherited : own
        }
        let inherited = auth(folder["auth"], else: outer)
        return folder["item"].elements.flatMap { item -> [Item] in
            guard let request = item.member("request") else { return items(in: item, inheriting: inherited) }
            return [
                Item(
                    name: item["name"].text ?? "", request: request.kind == .string ? ["url": request] : request,
                    auth: auth(request["auth"], else: inherited))
            ]
        }
    }

    /// A variable that starts the address is its base, with any path in it. An unresolved one in the path is a parameter.
    private func address(of item: Item) -> (base: String?, path: String, query: [JSON]) {
        let url = item.request["url"]
        func joined(_ key: String, by mark: String) -> String {
            url[key].text ?? url[key].elements.map(\.plainText).joined(separator: mark)
        }
        let built =
            (url["protocol"].text.map { $0 + "://" } ?? "") + joined("host", by: ".")
            + (url["port"].text.map { ":" + $0 } ?? "") + "/" + joined("path", by: "/")
        let raw = (url.text ?? url["raw"].text ?? built).trimmed
        let beforeQuery = raw.prefix { $0 != "?" && $0 != "#" }
        let start = beforeQuery.prefixMatch(of: /(?:\w+:\/\/)?[^\/]*/)?.0 ?? ""
        let host = filled(String(start)).map { $0.contains("://") ? $0 : "https://" + $0 }
        let path = beforeQuery[start.endIndex...].replacing(/\/:([A-Za-z_][\w-]*)/) { "/{{:\($0.1)}}" }.replacing(
            /\{\{(:?)([^{}]*)\}\}/
        ) { match in
            (match.1.isEmpty ? filled(String(match.0)) : nil) ?? "{\(String(match.2).typeableName)}"
        }
        let spelt = Query(encoded: String(raw[beforeQuery.endIndex...].dropFirst().prefix { $0 != "#" })).items.map {
            ["key": JSON($0.name), "value": JSON($0.value)] as JSON
        }
        return (
            host.flatMap { URL(web: $0) == nil ? nil : String($0.dropLast($0.hasSuffix("/") ? 1 : 0)) },
            path.isEmpty ? "/" : String(path), url.member("query")?.elements ?? spelt
        )
    }

    private func parameters(of item: Item, path: String, query: [JSON]) -> [(String, JSON)] {
        var names = UniqueNames()
        func parameter(_ name: String, in location: String, from entry: JSON, _ more: (inout Entries) -> Void) -> (
            String, JSON
        ) {
            let typed = names.take(name.typeableName, location + "." + name.typeableName)
            var entries = Entries()
            entries.add("in", text: location)
            entries.add("as", text: typed == name ? nil : name)
            more(&entries)
            entries.add("summary", text: Self.words(of: entry["description"])?.plainParagraph(limit: 300))
            return (typed, entries.json)
        }
        let inPath = Template(path).names.distinct().map {
            parameter($0, in: "path", from: .null) { $0.add("positional", if: true) }
        }
        let inQuery = query.filter { $0["key"].text != nil }.distinct { $0["key"].plainText }.map { entry in
            let name = entry["key"].plainText
            let value = entry["disabled"].bool == true || name.namesASecret ? nil : entry["value"].text.flatMap(filled)
            return parameter(name, in: "query", from: entry) {
                $0.add("default", text: value.flatMap { $0.contains(/<.*>/) ? nil : $0.percentDecoded ?? $0 })
            }
        }
        // The example's values are left behind: only the names of its fields are taken.
        let body = item.request["body"]
        let fields = body[body["mode"].text ?? ""].elements.filter { $0["key"].text != nil }.distinct {
            $0["key"].plainText
        }.map { entry in
            parameter(entry["key"].plainText, in: "body", from: entry) {
                $0.add("type", text: entry["type"].text == "file" ? "file" : nil)
            }
        }
        let members = (body["raw"].text.flatMap { try? JSON(parsing: $0) }?.members ?? []).map { key, value in
            parameter(key, in: "body", from: .null) { $0.add("type", text: value.kind == .string ? nil : "any") }
        }
        return inPath + inQuery + (Request.Method(item.request["method"].text ?? "GET").isRead ? [] : fields + members)
    }

    private func headers(of item: Item, omit: (String) -> Void) -> [(String, JSON)] {
        item.headers.compactMap { header in
            let name = header["key"].plainText
            guard !["content-type", "content-length", "host"].contains(name.lowercased()),
                name != item.secretHeaders.first?["key"].text
            else { return nil }
            guard !name.namesASecret, let value = filled(header["value"].plainText), !value.contains(/^<.*>$/),
                Headers.Field(name: name, value: value).isValid
            else {
                omit("the header `\(name)`; send it with --header")
                return nil
            }
            return (name, JSON(value))
        }.distinct { $0.0.lowercased() }
    }

    /// Where the key goes, as a manifest's `auth`. A typed header counts before any `auth`.
    private func place(of item: Item) -> JSON? {
        if let header = item.secretHeaders.first {
            let (name, scheme) = (header["key"].plainText, header["value"].plainText.lowercased().prefix { $0 != " " })
            return name.equalsIgnoringCase("Authorization") && ["bearer", "basic"].contains(scheme)
                ? ["in": JSON(String(scheme))] : ["in": "header", "name": JSON(name)]
        }
        // In 2.0 the settings are an object, and in 2.1 a list.
        let settings = item.auth[item.auth["type"].text ?? ""]
        func setting(_ name: String) -> String? {
            (settings.member(name) ?? settings.elements.first { $0["key"].text == name }?["value"])?.text
        }
        switch item.auth["type"].text {
        case "noauth": return "none"
        case "bearer", "oauth2": return ["in": "bearer"]
        case "basic": return ["in": "basic"]
        case "apikey":
            return [
                "in": setting("in") == "query" ? "query" : "header",
                "name": JSON(setting("key").flatMap { $0.contains("{{") ? nil : $0 } ?? "X-API-Key"),
            ]
        default: return nil
        }
    }

    /// `nil` if a variable has no value. Values may use other variables, a few deep.
    private func filled(_ text: String) -> String? {
        var text = text
        for _ in 0..<5 where text.utf8.count < 1 << 16 {
            text = text.replacing(/\{\{([^{}]*)\}\}/) { variables[String($0.1)] ?? String($0.0) }
        }
        return text.contains("{{") ? nil : text
    }

    private static func variableNames(in text: String) -> [String] {
        text.matches(of: /\{\{([^{}]*)\}\}/).map { String($0.1) }
    }

    private static func words(of description: JSON) -> String? { description.text ?? description["content"].text }

    private static func commonest(_ texts: [String]) -> String? {
        let counts = Dictionary(texts.map { ($0, 1) }, uniquingKeysWith: +)
        return texts.distinct().max { counts[$0] ?? 0 < counts[$1] ?? 0 }
    }
}
