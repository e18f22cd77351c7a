import Endpoints
import JSON
import ModuleKit
import YAML

/// One entry under `parameters`.
struct ParameterDefinition: Sendable {
    enum Location: String, CaseIterable { case query, path, header, cookie, body }
    enum ValueType: String, CaseIterable { case string, integer, number, boolean, date, timestamp, object, any }

    static let keys: [String] = [
        "summary", "type", "in", "as", "required", "positional", "list", "values", "suggest", "min", "max", "default",
        "format",
        "style", "explode",
    ]

    let name: String
    /// The name that is sent, where it cannot be the one that is typed.
    private(set) var wireName: String
    private(set) var location: Location = .query
    private(set) var isPositional: Bool = false
    private(set) var serialization: Serialization = Serialization(style: .form, explodes: true)
    private var type: ValueType = .string
    private var hasValues: Bool = false
    private var traits: Parameter.Traits = []
    private var defaultValue: String?
    private let kind: Parameter.Kind
    private let summary: String

    /// A query parameter that `paging` names and `parameters` leaves out.
    init(implied name: String, _ kind: Parameter.Kind, _ summary: String) {
        (self.name, wireName, self.kind, self.summary) = (name, name, kind, summary)
    }

    init(name: String, json: JSON, path: Template) throws(DocumentError) {
        guard name.isTypeable else {
            throw DocumentError(
                line: json.keyLine, "`\(name)` cannot be typed as a name; choose another, and send this one by `as`")
        }
        let section = try Section(json, of: "a parameter", keys: Self.keys)
        self.name = name
        wireName = try section.text("as") ?? name
        summary = try section.text("summary") ?? ""
        type = try section.choice("type") ?? .string
        kind = try Self.kind(of: type, section)
        hasValues = section["values"] != nil
        location = try section.choice("in") ?? (path.holes.contains(wireName) ? .path : .query)
        isPositional = try section.flag("positional") ?? false
        let style =
            try section.choice("style") ?? ([.path, .header].contains(location) ? Serialization.Style.simple : .form)
        serialization = Serialization(style: style, explodes: try section.flag("explode") ?? (style == .form))
        if try section.flag("required") == true { traits.insert(.required) }
        if try section.flag("list") == true { traits.insert(.repeatable) }
        if location == .path { traits.formUnion([.required, .inPath]) }
        if location == .body { traits.insert(.inBody) }
        if [.object, .any].contains(type), !traits.contains(.repeatable) { traits.insert(.keyed) }
        defaultValue = try section.text("default")
        guard location != .path || path.holes.contains(wireName) else {
            throw section.mistake(
                at: "in", "the path has no {\(wireName)}", suggestion: path.holes.nearest(to: wireName))
        }
        guard location != .header || Headers.Field(name: wireName, value: "").isValid else {
            throw section.mistake(at: "in", "`\(wireName)` cannot be the name of a header")
        }
    }

    /// The last positional parameter takes all remaining words, if it is free text that the path does not hold.
    func parameter(takesRemainingWords: Bool) -> Parameter {
        let isText = type == .string && !hasValues && location != .path && !traits.contains(.repeatable)
        let position: Parameter.Position =
            !isPositional ? .named : takesRemainingWords && isText ? .words(phrases: false) : .positional
        return Parameter(name, kind, summary, position: position, traits: traits, default: defaultValue)
    }

    /// What was given for this parameter, typed as declared.
    func value(in arguments: Arguments) throws -> JSON? {
        let values = arguments.all.items.filter { $0.name == name }.compactMap(\.value).map { text in
            [.string, .date, .timestamp].contains(type) ? JSON(text) : (try? JSON(parsing: text)) ?? JSON(text)
        }
        let members = arguments.all.items.filter { traits.contains(.keyed) && $0.name.hasPrefix(name + "[") }.map {
            item in
            (keys: item.name.dropFirst(name.count).split { $0 == "[" || $0 == "]" }[...], value: item.value ?? "")
        }
        guard members.isEmpty || values.isEmpty else {
            throw InvalidArgument("give \(name) whole or by its members, not both")
        }
        guard members.isEmpty else { return Self.object(from: members) }
        return traits.contains(.repeatable) && !values.isEmpty ? JSON(array: values) : values.first
    }

    /// Nests `a[b][c]=1`. The values are strings, and a repeated member makes a list.
    private static func object(from members: [(keys: ArraySlice<Substring>, value: String)]) -> JSON {
        var seen: Set<Substring> = []
        let keys = members.compactMap(\.keys.first).filter { seen.insert($0).inserted }
        guard !keys.isEmpty else {
            return members.count == 1 ? JSON(members[0].value) : JSON(array: members.map { JSON($0.value) })
        }
        return JSON(
            object: keys.map { key in
                (
                    String(key),
                    object(from: members.filter { $0.keys.first == key }.map { ($0.keys.dropFirst(), $0.value) })
                )
            })
    }

    private static func kind(of type: ValueType, _ section: Section) throws(DocumentError) -> Parameter.Kind {
        if let values = try section.texts("values") { return .choice(values) }
        switch type {
        case .string: return .text(suggesting: try section.texts("suggest") ?? [])
        case .integer: return .integer(min: try section.integer("min"), max: try section.integer("max"))
        case .number: return .number(min: try section.number("min"), max: try section.number("max"))
        case .boolean: return .flag()
        case .timestamp: return .timestamp
        case .any:
            return Parameter.Kind("text or JSON", suggestions: try section.texts("suggest") ?? []) { text, _ in text }
        case .object:
            return Parameter.Kind("JSON object") { text, _ in
                guard (try? JSON(parsing: text))?.kind == .object else {
                    throw InvalidArgument("`\(text)` is not a JSON object, such as '{\"a\": 1}'")
                }
                return text
            }
        case .date:
            let format = try section.text("format")?.uppercased() ?? "YYYY-MM-DD"
            return .date { day in
                zip(["YYYY", "MM", "DD"], day.description.split(separator: "-")).reduce(format) {
                    $0.replacing($1.0, with: $1.1)
                }
            }
        }
    }
}
