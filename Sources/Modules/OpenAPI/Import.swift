import Endpoints
import Essentials
import Failures
import JSON
import Manifests
import ModuleKit
import Rows
import YAML

/// A manifest made from a Swagger 2.0 or OpenAPI 3 description, or from a Postman collection: one command for each operation.
package struct Import {
    static let methods: [String] = ["get", "head", "post", "put", "patch", "delete", "options"]

    package private(set) var manifest: String = ""
    /// What the manifest cannot express, a sentence each.
    package private(set) var omissions: [String] = []
    /// Whether the description names no whole address, so that `localhost` stands in.
    package private(set) var lacksServer: Bool = false

    /// For each omission, the names of the commands that it affects.
    private var lacking: [String: [String]] = [:]
    private let description: Description
    private let security: Security

    /// A `base` replaces every address that the description gives.
    package init(_ description: Description, name: String, base: URL?) throws(PluginError) {
        self.description = description
        security = Security(description)
        let root = description.root
        let source =
            description.address.isFileURL ? description.address.relativePath : description.address.absoluteString
        if let collection = PostmanCollection(root.json) {
            try write(entries(of: collection, name: name, base: base), named: name, source: source, alsoOmitting: [])
            return
        }
        let version = root["openapi"].text ?? root["swagger"].text
        guard let version, ["2", "3.0", "3.1", "3.2"].contains(where: { version == $0 || version.hasPrefix($0 + ".") })
        else {
            let found = version.map { "it is of version \($0)" } ?? "it has neither an `openapi` nor a `swagger` key"
            throw PluginError(
                "this is no Swagger 2.0 or OpenAPI 3.0, 3.1 or 3.2 description, and no Postman collection: \(found)",
                in: source)
        }
        let operations = Self.operations(in: root)
        guard !operations.isEmpty else {
            throw PluginError("the description has no operations that a client could call", in: source)
        }
        let servers = Servers(description)
        let address = (base ?? servers.usual)?.absoluteString ?? servers.standIn
        lacksServer = (base ?? servers.usual) == nil
        let place = security.usualPlace(among: operations)

        var top = Entries()
        var names = UniqueNames()
        top.add("apish", JSON(Manifest.version))
        top.add("name", text: name)
        top.add("summary", text: root["info"]["title"].text?.plainParagraph(limit: 100))
        top.add("notes", text: root["info"]["description"].text?.plainParagraph(limit: 400))
        top.add("base", text: address)
        let oauthBlock = OAuthBlock(schemes: security.schemes.members.map(\.value), base: URL(web: address))
        let oauth = oauthBlock.json
        let ownKeys = [("env", JSON(Manifest.keyVariable(for: name))), ("required", JSON(false))]
        top.add("auth", JSON(object: place.members + ownKeys + (oauth.map { [("oauth", $0)] } ?? [])))
        // The long names are handed out first, so that a short name never takes another operation's.
        let longNames = operations.map { operation in
            let stated = operation.element["operationId"].text?.kebabCased ?? ""
            return names.take(stated.isEmpty ? "\(operation.method) \(operation.path)".kebabCased : stated)
        }
        let commands = zip(operations, longNames).compactMap { operation, longName -> (String, JSON)? in
            let name = operation.shortName.flatMap { $0.isEmpty ? nil : names.takeIfFree($0) } ?? longName
            let own = base == nil ? servers.own(of: operation)?.absoluteString : nil
            let json = command(operation, named: name, base: own == address ? nil : own, usualPlace: place)

            guard let mistake = Manifest.mistake(inCommand: json, named: name) else { return (name, json) }
            lacking["the whole operation at `\(operation.path)`: \(mistake)", default: []].append(name)
            return nil
        }
        top.add("commands", JSON(object: commands))

        let webhooks = root.json["webhooks"].members.map { "the webhook `\($0.key)`, which the API calls on you" }
        let references = description.brokenReferences.sorted(by: <).map { "what `\($0)` refers to: \($1)" }
        try write(top, named: name, source: source, alsoOmitting: oauthBlock.omissions + webhooks + references)
    }

    private mutating func entries(of collection: PostmanCollection, name: String, base: URL?) -> Entries {
        let info = description.root.json["info"]
        let address = base?.absoluteString ?? collection.usualBase
        lacksServer = address == nil
        var top = Entries()
        top.add("apish", JSON(Manifest.version))
        top.add("name", text: name)
        top.add("summary", text: info["name"].text?.plainParagraph(limit: 100))
        top.add("notes", text: info["description"].text?.plainParagraph(limit: 400))
        top.add("base", text: address ?? "http://localhost")
        top.add(
            "auth",
            JSON(
                object: collection.usualPlace.members + [
                    ("env", JSON(Manifest.keyVariable(for: name))), ("required", JSON(false)),
                ]))
        let commands = collection.commands(keepsBases: base == nil) { lacking[$0, default: []].append($1) }.filter {
            name, json in
            guard let mistake = Manifest.mistake(inCommand: json, named: name) else { return true }
            lacking["the whole request: \(mistake)", default: []].append(name)
            return false
        }
        top.add("commands", JSON(object: commands.map { ($0.name, $0.json) }))
        return top
    }

    private mutating func write(_ top: Entries, named name: String, source: String, alsoOmitting others: [String])
        throws(PluginError)
    {
        omissions = lacking.map { "\($1.joined(separator: ", ")): \($0)" }.sorted() + others
        let comments = omissions.map { "# Left out: " + $0.plainParagraph(limit: $0.count) + "\n" }.joined()
        let yaml = top.json.yaml { keys in
            // A plain `auth`, each parameter and each other setting of a command take one line.
            let isPlainAuth = keys == ["auth"] && top.json["auth"].member("oauth") == nil
            let isSetting = keys.count == 3 && keys[2] != "parameters"
            return isPlainAuth || isSetting || keys.count > 3
        }
        manifest = comments + yaml
        do {
            _ = try Manifest.module(named: name, from: JSON(document: manifest))
        } catch {
            throw PluginError("the description gives a manifest that would not load: \(error.message)", in: source)
        }
    }

    private static func operations(in root: Element) -> [Operation] {
        // Azure keeps the paths that differ only in their query apart.
        (root["paths"].members + root["x-ms-paths"].members).filter { !$0.key.hasPrefix("x-") }.flatMap { path, item in
            let known = item.members.filter { (methods + ["trace", "query"]).contains($0.key.lowercased()) }
            let further = item["additionalOperations"].members.filter {
                $0.key.allSatisfy { $0.isASCII && $0.isLetter }
            }
            return (known + further).map { Operation(method: $0.lowercased(), path: path, element: $1, pathItem: item) }
        }
    }

    private mutating func command(_ operation: Operation, named name: String, base: String?, usualPlace: JSON) -> JSON {
        let element = operation.element
        let requirement = security.requirement(of: operation)
        let details = element["description"].text
        let summary = (element["summary"].text ?? details)?.firstSentence ?? ""
        var command = Entries()
        command.add("summary", text: summary + (element.json["deprecated"].bool == true ? " (deprecated)" : ""))
        command.add(
            "notes",
            text: details.map { $0.plainParagraph(limit: 400) }.flatMap { $0.count > summary.count + 1 ? $0 : nil })
        let isCommon = Self.methods.contains(operation.method)
        command.add("method", text: isCommon ? nil : operation.method.uppercased())
        command.add(isCommon ? operation.method : "path", text: operation.path)
        command.add("base", text: base)
        command.add("auth", requirement.place?.description == usualPlace.description ? nil : requirement.place)
        command.add("body", text: operation.body)
        command.add("needs_body", if: operation.needsBody)

        // A parameter in the key's own place would send the key twice. Beside other schemes it stays, as an option.
        let place = requirement.place ?? usualPlace
        var names = UniqueNames()
        let parameters = operation.inputs.filter {
            $0.name != place["name"].text || $0.location != place["in"].text || security.schemes.members.count > 1
        }
        .map { declared in
            var input = declared
            if security.isKeyPlace(input) { input.isRequired = false }
            let typed = names.take(input.name.typeableName, input.location + "." + input.name.typeableName)
            return (typed, input.definition(typedName: typed))
        }
        command.add("parameters", JSON(object: parameters))
        let guesses = AnswerShape(operation).add(to: &command)
        let schemes = requirement.omitted.map { "the security scheme `\($0)`; send it with --header or --query" }
        for omission in operation.omissions + schemes + guesses { lacking[omission, default: []].append(name) }
        return command.json
    }
}
