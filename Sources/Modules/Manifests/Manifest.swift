import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Rows
import YAML

/// Turns a manifest into a module. Nothing in one can start a program or name a file.
package enum Manifest {
    package static let version: Int = 1
    static let keys: [String] = [
        "apish", "name", "summary", "notes", "base", "auth", "headers", "rate", "jobs", "cache", "error", "graphql",
        "subject", "needs_contact", "wait", "commands",
    ]

    /// With `wasValidated`, each command is read only when it is used. Otherwise all are checked now.
    package static func module(named name: String, from json: JSON, wasValidated: Bool = false) throws(DocumentError)
        -> Module
    {
        // The version comes first: a later format may have keys that this one does not know.
        if let stated = json.member("apish"), stated.int != version {
            throw DocumentError(
                line: stated.line, "the manifest has format version \(stated), but this apish reads version \(version)")
        }
        let top = try Section(json, of: "a manifest", keys: keys)
        guard top["apish"] != nil else { throw DocumentError(line: 1, "a manifest starts with `apish: \(version)`") }
        if let stated = try top.text("name"), stated.lowercased() != name {
            throw top.mistake(at: "name", "the module is called `\(stated)`, but its file is named after `\(name)`")
        }
        let authentication = try top["auth"].map { json throws(DocumentError) in
            try Self.authentication(json, module: name)
        }
        var module = Module(
            name, summary: try top.text("summary") ?? "", subject: try top.text("subject"),
            notes: try top.text("notes"),
            base: try top.required("base", top.base()), headers: try top.headers(), authentication: authentication,
            pace: try pace(top), cacheLifetime: Double(try top.integer("cache", atLeast: 0) ?? 0),
            commands: try commands(top, wasValidated: wasValidated).withAliases(declaredIn: top["commands"] ?? .null))
        module.errorPaths = try top.path("error").map { [$0] } ?? []
        module.needsContact = try top.flag("needs_contact") ?? false
        module.graphQLAddress = try top.text("graphql")
        return module
    }

    /// Why this entry under `commands` would not load, if it would not.
    package static func mistake(inCommand json: JSON, named name: String) -> String? {
        do {
            _ = try command((name, json), errorPath: nil)
            return nil
        } catch {
            return error.message
        }
    }

    /// Whether a module may have this name, which is also that of its file and a part of its variables'.
    package static func isValidName(_ name: String) -> Bool {
        name.utf8.count <= 64 && name.first?.isLetter == true
            && name.allSatisfy { $0.isASCII && ($0.isLowercase || $0.isNumber || $0 == "-" || $0 == "_") }
    }

    package static func keyVariable(for module: String) -> String {
        module.asVariable + "_API_KEY"
    }

    private static func commands(_ top: Section, wasValidated: Bool) throws(DocumentError) -> Commands {
        let entries = try top.required("commands", top["commands"]).entries(of: "`commands`")
        let errorPath = try top.path("error")
        guard wasValidated else {
            return Commands(try entries.map { entry throws(DocumentError) in try command(entry, errorPath: errorPath) })
        }
        return Commands(names: entries.map(\.key)) { position in
            (try? command(entries[position], errorPath: errorPath))
                ?? Command(entries[position].key, "", route: .get("")) { _, _ -> Endpoint<Page<Record>> in
                    throw InvalidArgument("the manifest has changed; start apish again")
                }
        }
    }

    private static func command(_ entry: (key: String, value: JSON), errorPath: JSONPath?) throws(DocumentError)
        -> Command
    {
        try CommandDefinition(name: entry.key, json: entry.value, errorPath: errorPath).command
    }

    private static func authentication(_ json: JSON, module: String) throws(DocumentError) -> Authentication {
        if json["in"].text?.lowercased() == "aws" {
            let auth = try Section(json, of: "`auth` by a signature", keys: ["in", "service", "region", "advice"])
            let place = Credential.Place.signature(
                service: try auth.required("service", auth.text("service")),
                region: try auth.required("region", auth.text("region")))
            return Authentication(
                place, variable: "AWS_SECRET_ACCESS_KEY",
                advice: try auth.text("advice") ?? "It needs AWS_ACCESS_KEY_ID too.")
        }
        let auth = try Section(json, of: "`auth`", keys: KeyPlace.keys + ["env", "required", "advice", "oauth"])
        var authentication = Authentication(
            try KeyPlace.read(auth), variable: try auth.variable() ?? keyVariable(for: module),
            isRequired: try auth.flag("required") ?? true, advice: try auth.text("advice"))
        authentication.oauth = try auth.oauth()
        return authentication
    }

    private static func pace(_ top: Section) throws(DocumentError) -> Pace {
        let rates = try top.rates() ?? []
        var pace = Pace(rates.isEmpty ? [] : [Pace.Bucket(rates: rates)], jobs: try top.integer("jobs", atLeast: 1))
        pace.waitPath = try top.path("wait")
        return pace
    }
}

extension Commands {
    fileprivate func withAliases(declaredIn definitions: JSON) -> Commands {
        var commands = self
        // Only a name that no command has makes anyone look.
        commands.positionOfAlias = { name in
            definitions.members.firstIndex { $0.value["aliases"].texts.matching(name) != nil }
        }
        return commands
    }
}

extension Section {
    func base() throws(DocumentError) -> String? {
        try value("base", "an http or https address, with no braces but {key-suffix}") { json in
            guard let text = json.text, case let plain = text.replacing("{key-suffix}", with: "x") else { return nil }
            return URL(web: plain) != nil && !plain.contains("{") ? text : nil
        }
    }

    func variable() throws(DocumentError) -> String? {
        try value("env", "the name of an environment variable") { json in
            json.scalar.flatMap { name in
                name.first?.isNumber == false
                    && name.allSatisfy { $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "_") } ? name : nil
            }
        }
    }

    /// Empty for `off`.
    func rates() throws(DocumentError) -> [Rate]? {
        guard
            let texts = try texts("rate")?.flatMap({ $0.split(separator: ",").map(String.init) }).filter({ $0 != "off" }
            )
        else { return nil }
        let rates = texts.compactMap(Rate.init)
        guard rates.count == texts.count else {
            throw mistake(at: "rate", "`rate` must be like 5/s, 60/min, 100/hour or 500/day, or a list of such")
        }
        return rates
    }

    func headers() throws(DocumentError) -> Headers {
        let fields = try pairs("headers").map(Headers.Field.init)
        if let field = fields.first(where: { !$0.isValid }) {
            throw mistake(at: "headers", "`\(field.name)` cannot be sent as a header")
        }
        return Headers(fields)
    }
}
