import JSON
import ModuleKit
import Rows
import Text

/// A JSON Schema with `allOf` merged, and with `oneOf` and `anyOf` reduced as far as a parameter needs.
struct Schema {
    /// A cycle, or a tree that doubles at every level, is cut off after this many parts.
    private static let partLimit: Int = 64

    /// The schemas that all apply.
    private var parts: [Element] = []
    /// Real alternatives, of which one applies.
    private var alternatives: [Element] = []

    init(_ element: Element) {
        self.init(allOf: [element])
        // A base type may name its subtypes nowhere but here.
        guard alternatives.isEmpty else { return }
        alternatives = element.json["discriminator"]["mapping"].members.prefix(Self.partLimit).compactMap { _, target in
            target.text.flatMap { $0.hasPrefix("#") ? element.description.target(of: $0, from: element.address) : nil }
        }
    }

    init(allOf elements: [Element]) {
        var waiting = elements
        while !waiting.isEmpty, parts.count < Self.partLimit {
            let part = waiting.removeFirst()
            parts += part.referrers + [part]
            waiting += part["allOf"].elements
            // "Or null" and "or the empty string" say only that a value can be unset.
            let options = (part["oneOf"].elements + part["anyOf"].elements).filter { option in
                option["type"].text != "null" && option.json["enum"].description != #"[""]"#
            }
            if options.count == 1 { waiting += options } else { alternatives += options.prefix(Self.partLimit) }
        }
    }

    private init(anyOf elements: [Element]) {
        let distinct = elements.count == 1 ? elements : elements.distinct(by: \.json.description)
        self.init(allOf: distinct.count == 1 ? distinct : [])
        if distinct.count > 1 { alternatives = Array(distinct.prefix(Self.partLimit)) }
    }

    subscript(keyword: String) -> JSON { element(keyword)?.json ?? .null }

    /// `nil` where the schema allows several types, or any.
    var type: String? {
        let stated = self["type"].texts.filter { $0 != "null" }
        if !stated.isEmpty { return stated.count == 1 ? stated[0] : nil }
        if element("properties") != nil { return "object" }
        if element("items") != nil { return "array" }
        let types = Set(alternatives.map { $0["type"].text ?? ($0["properties"].json.isEmpty ? nil : "object") })
        return types.count == 1 ? types.first ?? nil : self["enum"][0].kind == .string ? "string" : nil
    }

    /// Whether it allows a string, and no other scalar.
    var isTextOrContainer: Bool {
        let types = self["type"].texts + alternatives.map { Schema($0).type ?? "any" }
        return types.contains("string") && types.allSatisfy(["string", "array", "object", "null"].contains)
    }

    var items: Schema? {
        (element("items") ?? (type == "array" ? alternatives.first?["items"] : nil)).map { Schema($0) }
    }

    var values: [JSON] { (self["enum"].elements + [self["const"]]).filter { $0.scalar != nil } }

    /// The values that some alternative lists.
    var suggestions: [JSON] { alternatives.flatMap { Schema($0).values } }

    var required: Set<String> { Set(parts.flatMap { $0.json["required"].texts }) }

    /// In order, with those of the alternatives last. One that several alternatives have takes what any of them does.
    var properties: [(name: String, schema: Schema)] {
        let common = parts.flatMap { $0["properties"].members }
        let varying = alternatives.flatMap { Schema(allOf: [$0]).parts }.flatMap { $0["properties"].members }
        let variants = Dictionary(grouping: varying, by: \.key).mapValues { $0.map(\.value) }
        var seen: Set<String> = []
        return common.filter { seen.insert($0.key).inserted }.map { ($0, Schema($1)) }
            + varying.filter { seen.insert($0.key).inserted }.map { ($0.key, Schema(anyOf: variants[$0.key] ?? [])) }
    }

    /// Whether only a keyword beside a `$ref` says that the server fills it in.
    var isReadOnlyByReference: Bool { parts.first { $0.json["readOnly"].bool == true }?.json.member("$ref") != nil }

    var isFile: Bool { type == "file" || self["format"].text == "binary" || !self["contentMediaType"].isEmpty }

    /// The schema at a path of properties such as `meta.total`.
    func property(_ path: String) -> Schema? {
        path.split(separator: ".").reduce(Optional(self)) { schema, name in
            schema?.parts.lazy.map { $0["properties"][String(name)] }.first { $0.json.kind == .object }.map {
                Schema($0)
            }
        }
    }

    /// The first of these paths that leads to a value of this type.
    func first(of paths: [String], type: String) -> String? { paths.first { property($0)?.type == type } }

    private func element(_ keyword: String) -> Element? { parts.first { $0.json.member(keyword) != nil }?[keyword] }
}
