import Endpoints
import Essentials
import JSON
import ModuleKit
import YAML

/// One entry under `parameters`.
struct ParameterDefinition: Sendable {
    enum Location: String, CaseIterable { case query, path, header, cookie, body }

    static let keys: [String] = [
        "summary", "type", "in", "as", "required", "positional", "list", "values", "suggest", "min", "max", "default",
        "format", "members", "style", "explode",
    ]

    let name: String
    /// The name that is sent, where it cannot be the one that is typed.
    private(set) var wireName: String
    private(set) var location: Location = .query
    private(set) var isPositional: Bool = false
    private(set) var serialization: Serialization = .init(style: .form, explodes: true)
    private var type: ValueType = .string
    private var memberTypes: [String: Member.Kind] = [:]
    private var isList: Bool = false
    private var hasValues: Bool = false
    private var traits: Parameter.Traits = []
    private var defaultValue: String?
    private let kind: Parameter.Kind
    private let summary: String

    /// A query parameter that `paging` names and `parameters` leaves out.
    init(implied name: String, _ kind: Parameter.Kind, _ summary: String) {
        self.name = name
        wireName = name
        self.kind = kind
        self.summary = summary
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
        location = try section.choice("in") ?? (path.names.contains(wireName) ? .path : .query)
        kind = try type.kind(declaredIn: section, keepsZeros: location != .body)
        memberTypes = try Member.types(declaredIn: section)
        isList = try section.flag("list") ?? false
        hasValues = section["values"] != nil
        isPositional = try section.flag("positional") ?? false
        let style =
            try section.choice("style") ?? ([.path, .header].contains(location) ? Serialization.Style.simple : .form)
        serialization = Serialization(style: style, explodes: try section.flag("explode") ?? (style == .form))
        if try section.flag("required") == true { traits.insert(.required) }
        if isList || type.takesAnyShape { traits.insert(.repeatable) }
        if location == .path { traits.formUnion([.required, .inPath]) }
        if location == .body { traits.insert(.inBody) }
        if type == .object || type.takesAnyShape { traits.insert(.keyed) }
        defaultValue = try section.text("default")
        do {
            if let defaultValue { _ = try kind.read(defaultValue) { Day.current } }
        } catch {
            throw section.mistake(at: "default", "the default is not valid: \(error)")
        }
        guard location != .path || path.names.contains(wireName) else {
            throw section.mistake(
                at: "in", "the path has no {\(wireName)}", suggestion: path.names.nearest(to: wireName))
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
        let values = arguments.all.items.filter { $0.name == name }.compactMap(\.value).map(type.json)
        let members = traits.contains(.keyed) ? Member.all(of: name, in: arguments) : []
        guard members.isEmpty || values.isEmpty else {
            throw InvalidArgument("give \(name) whole or by its members, not both")
        }
        guard members.isEmpty else { return try Member.assemble(members, types: memberTypes, asList: isList) }
        // Only as JSON can a list be empty.
        if isList, type == .string, location == .body, values.count == 1,
            let whole = try? JSON(parsing: values[0].scalar ?? ""), whole.kind == .array
        {
            return whole
        }
        return values.count > 1 || (isList && !values.isEmpty) ? JSON(array: values) : values.first
    }
}
