import Endpoints
import Essentials
import JSON
import ModuleKit
import Text
import Values
import YAML

/// One entry under `parameters`.
struct ParameterDefinition: Sendable {
    enum Location: String, CaseIterable { case query, path, header, cookie, body }

    static let keys: [String] = [
        "summary", "type", "in", "as", "required", "positional", "list", "values", "suggest", "min", "max", "default",
        "format", "members", "style", "explode", "reserved", "digits", "places", "strip",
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
    /// The kind of its value, or of each element if it is a list.
    private let elementKind: Parameter.Kind
    private let summary: String

    /// A query parameter that `paging` names and `parameters` leaves out.
    init(implied name: String, _ kind: Parameter.Kind, _ summary: String) {
        self.name = name
        wireName = name
        elementKind = kind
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
        elementKind = try type.kind(declaredIn: section, keepsZeros: location != .body).respelt(asDeclaredIn: section)
        memberTypes = try Member.types(declaredIn: section)
        // Rails and PHP mark a list by the brackets in its name.
        isList = try section.flag("list") ?? wireName.hasSuffix("[]")
        hasValues = section["values"] != nil
        isPositional = try section.flag("positional") ?? false
        let style =
            try section.choice("style") ?? ([.path, .header].contains(location) ? Serialization.Style.simple : .form)
        serialization = Serialization(style: style, explodes: try section.flag("explode") ?? (style == .form))
        serialization.allowsReserved = try section.flag("reserved") ?? false
        if try section.flag("required") == true { traits.insert(.required) }
        if isList || type.takesAnyShape { traits.insert(.repeatable) }
        if location == .path { traits.formUnion([.required, .inPath]) }
        guard type != .file || location == .body else {
            throw section.mistake(at: "type", "a file goes in the body; add `in: body`")
        }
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

    /// A list also takes its elements in one word, with commas between.
    private var kind: Parameter.Kind {
        guard isList, elementKind.shape != .text, elementKind.shape != .upload else { return elementKind }
        return Parameter.Kind(elementKind.label, shape: elementKind.shape, suggestions: elementKind.suggestions) {
            [elementKind] text, today in
            if let whole = try? elementKind.parse(text, today) { return whole }
            let elements = text.split(separator: ",", omittingEmptySubsequences: false)
            return Parameter.Value(try elements.map { try elementKind.read($0.trimmed, today) }.joined(separator: ","))
        }
    }

    /// Free text is split only where it is the list's one word, and commas are what the API puts between elements.
    private func elements(of text: String, isAlone: Bool) -> [String] {
        guard isList, text.contains(",") else { return [text] }
        let isWhole = (try? elementKind.parse(text) { Day.current }) != nil
        let isAsSent = isAlone && location == .query && !serialization.explodes && serialization.delimiter == ","
        return isWhole && !isAsSent
            ? [text] : text.split(separator: ",", omittingEmptySubsequences: false).map(String.init)
    }

    /// The files that were given for this parameter.
    func uploads(in arguments: Arguments) -> [Request.Part] {
        arguments.fields.filter { $0.name == name && $0.value.isUpload }.map {
            Request.Part(name: wireName, content: .file(path: $0.value.text))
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
        let typedAsJSON = arguments.fields.filter { $0.name == name && !$0.value.isUpload }.map(\.value.json)
        if let whole = typedAsJSON.first, arguments[name] == nil {
            return typedAsJSON.count == 1 ? whole : JSON(array: typedAsJSON)
        }
        let texts = arguments.all.items.filter { $0.name == name }.compactMap(\.value)
        let values = texts.flatMap { elements(of: $0, isAlone: texts.count == 1) }.map(type.json) + typedAsJSON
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

extension Parameter.Kind {
    /// With `strip`, `digits` and `places` applied, so that one command's row can feed the next.
    fileprivate func respelt(asDeclaredIn section: Section) throws(DocumentError) -> Parameter.Kind {
        let (prefix, digits, places) = (
            try section.text("strip"), try section.integer("digits", atLeast: 1),
            try section.integer("places", atLeast: 0)
        )
        guard prefix != nil || digits != nil || places != nil else { return self }
        return Parameter.Kind(label, shape: shape, suggestions: suggestions) { typed, today in
            var text = try read(String(typed.trimmingPrefix(prefix ?? "")), today)
            if let places, let number = Double(text), case let scale = pow(10, Double(min(places, 15))) {
                text = Number((number * scale).rounded() / scale)?.description ?? text
            }
            return Parameter.Value(String(repeating: "0", count: max(min(digits ?? 0, 100) - text.count, 0)) + text)
        }
    }
}
