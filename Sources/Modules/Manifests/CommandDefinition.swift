import Endpoints
import JSON
import ModuleKit
import YAML

/// One entry under `commands`.
struct CommandDefinition {
    static let methods: [String] = ["get", "head", "post", "put", "patch", "delete", "options"]
    static let keys: [String] =
        ["summary", "notes"] + methods + [
            "method", "path", "base", "auth", "headers", "body", "needs_body", "parameters", "aliases", "safe", "lines",
        ]
        + ResponseReader.keys + RowView.keys + ["columns", "fields", "paging", "examples"]

    let command: Command

    init(name: String, json: JSON, errorPath: JSONPath?) throws(DocumentError) {
        let section = try Section(json, of: "a command", keys: Self.keys)
        let words = name.split(separator: " ", omittingEmptySubsequences: false)
        guard words.count <= 2, words.allSatisfy({ String($0).isTypeable }) else {
            throw DocumentError(
                line: json.keyLine, "`\(name)` cannot be typed as a command, which is one or two plain words")
        }
        if let lines = try section.text("lines") {
            command = try Self.command(name, running: lines, declaredIn: section)
            return
        }
        let (method, pathKey) = try Self.method(of: section)
        let path = Template(try section.required(pathKey, section.text(pathKey)))
        guard !path.text.hasPrefix("http://"), !path.text.hasPrefix("https://") else {
            throw section.mistake(at: pathKey, "this takes a path; give the command its own `base` for another address")
        }
        let paging = section["paging"]?.text == "none" ? nil : try section["paging"].map(PagingDefinition.init)
        var parameters = try (section["parameters"] ?? .null).entries(of: "`parameters`").map {
            entry throws(DocumentError) in
            try ParameterDefinition(name: entry.key, json: entry.value, path: path)
        }
        parameters += (paging?.parameters ?? []).filter { implied in !parameters.contains { $0.name == implied.name } }
        let inPath = parameters.filter { $0.location == .path }.map(\.wireName)
        if let hole = path.names.first(where: { !inPath.contains($0) }) {
            throw section.mistake(
                at: pathKey, "no path parameter fills {\(hole)}; under `parameters`, add `\(hole): {positional: true}`",
                suggestion: inPath.nearest(to: hole))
        }
        let writer = try RequestWriter(section, method: method, path: path, parameters: parameters)
        let reader = try ResponseReader(section, paging: paging, errorPath: errorPath)
        let lastPositional = parameters.last(where: \.isPositional)?.name
        // Only checked here. `Manifest` looks them up, without making the command.
        _ = try section.texts("aliases")
        var route = Command.Route(method, path.text, base: try section.base())
        route.isDeclaredSafe = try section.flag("safe") ?? false
        command = Command(
            name, try section.text("summary") ?? "", notes: try section.text("notes"),
            route: route,
            parameters: parameters.map { $0.parameter(takesRemainingWords: $0.name == lastPositional) },
            columns: try section.paths("columns"),
            fields: try section.paths("fields"), paging: paging?.paging,
            examples: try section.texts("examples") ?? []
        ) { arguments, service in reader.endpoint(try writer.request(arguments, on: service)) }
    }

    private static func command(_ name: String, running lines: String, declaredIn section: Section)
        throws(DocumentError) -> Command
    {
        let parameters = try (section["parameters"] ?? .null).entries(of: "`parameters`").map {
            entry throws(DocumentError) in
            try ParameterDefinition(name: entry.key, json: entry.value, path: Template("")).parameter(
                takesRemainingWords: false)
        }
        var command = Command(
            name, try section.text("summary") ?? "", notes: try section.text("notes"), route: .get(""),
            parameters: parameters, examples: try section.texts("examples") ?? []
        ) { _, _ -> Endpoint<Page<Record>> in
            throw InvalidArgument("`\(name)` makes several requests, and this takes one")
        }
        command.lines = lines
        return command
    }

    /// The method, and the key that holds the path.
    private static func method(of section: Section) throws(DocumentError) -> (Request.Method, String) {
        let given = (methods + ["method"]).filter { section[$0] != nil }
        guard given.count == 1, let key = given.first else {
            throw DocumentError(
                line: section.json.keyLine,
                "a command needs exactly one of \(methods.joined(separator: ", ")), with its path")
        }
        let other = try section.value("method", "the name of a method") {
            $0.text.flatMap { $0.allSatisfy { $0.isASCII && $0.isLetter } ? $0 : nil }
        }
        return other.map { (Request.Method($0), "path") } ?? (Request.Method(key), key)
    }
}

extension String {
    /// Whether the text can stand bare on a line, as the name of a command or before `=`.
    package var isTypeable: Bool { !isEmpty && !hasPrefix("-") && !hasPrefix("!") && !contains(where: \.breaksAName) }
}

extension Character {
    package var breaksAName: Bool {
        isWhitespace || "=|$'\"“”\\#".contains(self)
            || unicodeScalars.contains { $0.properties.generalCategory == .control }
    }
}
