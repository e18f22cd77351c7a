import JSON
import Manifests
import ModuleKit

/// A parameter or a property of a body, on its way into a manifest.
struct Input {
    var name: String
    /// As a manifest's `in`.
    var location: String
    let schema: Schema
    var isRequired: Bool = false
    var isInJSON: Bool = false
    /// A form's field that holds JSON, which is then sent as it is typed.
    var isJSONText: Bool = false
    var isFile: Bool = false
    var allowsReserved: Bool = false
    var summary: String?
    var style: String?
    var explodes: Bool?

    /// The manifest's `type` of the value, or of each element of a list.
    var type: String {
        guard !isFile else { return "file" }
        guard !isJSONText else { return "string" }
        let value = schema.type == "array" ? schema.items : schema
        if let type = value?.type, ["integer", "number", "boolean", "object"].contains(type) { return type }
        if value?.type == "string" { return ["date", "date-time"].matching(value?["format"].text ?? "") ?? "string" }
        guard location == "body" || style == "deepObject" else { return "string" }
        return value?.isTextOrContainer == true ? "string_or_json" : "any"
    }

    /// The members of an object that JSON does not write as strings, down to the second level.
    private static func memberTypes(of schema: Schema, under parent: String = "") -> [(key: String, value: JSON)] {
        schema.properties.flatMap { name, member -> [(key: String, value: JSON)] in
            switch member.type {
            case "integer", "number", "boolean": return [(parent + name, JSON(member.type))]
            case "array" where member.items?.type == "string": return [(parent + name, "list")]
            case "object" where parent.isEmpty: return memberTypes(of: member, under: name + ".")
            default: return []
            }
        }
    }

    /// The definition for a manifest that calls it `typedName`.
    func definition(typedName: String) -> JSON {
        let value = schema.type == "array" ? schema.items ?? schema : schema
        let isListed = !["boolean", "object"].contains(type)
        var entries = Entries()
        entries.add("type", text: type)
        entries.add("list", if: schema.type == "array" && !isJSONText)
        entries.add("in", text: location == "query" && typedName == name ? nil : location)
        entries.add("as", text: typedName == name ? nil : name)
        entries.add("required", if: isRequired || location == "path")
        entries.add("positional", if: location == "path")
        entries.add("values", isListed ? JSON(array: value.values) : nil)
        entries.add("suggest", isListed && value.values.isEmpty ? JSON(array: value.suggestions) : nil)
        entries.add("min", bound(of: value, "minimum", "exclusiveMinimum", step: 1))
        entries.add("max", bound(of: value, "maximum", "exclusiveMaximum", step: -1))
        entries.add("members", isInJSON ? JSON(object: Self.memberTypes(of: value)) : nil)
        // The API applies an optional parameter's default by itself, so only a required one's is sent.
        let usual = schema["default"].text
        if isRequired, location != "path", let usual, Self.accepts(default: usual, beside: entries) {
            entries.add("default", text: usual)
        }
        let usualStyle = ["path", "header"].contains(location) ? "simple" : "form"
        if ["label", "matrix"].contains(style) || schema.type == "array"
            || ["object", "any", "string_or_json"].contains(type)
        {
            entries.add("style", text: style == usualStyle ? nil : style)
            entries.add(
                "explode",
                explodes.flatMap { $0 == ((style ?? usualStyle) == "form") || style == "deepObject" ? nil : JSON($0) })
        }
        entries.add("reserved", if: allowsReserved)
        let words = [
            (summary ?? schema["description"].text).map { $0.plainParagraph(limit: 600) }.map {
                $0.hasSuffix(".") ? String($0.dropLast()) : $0
            },
            value.properties.prefix(30).map(\.name).joinedIfAny(", ").map { "(members: \($0))" },
            isRequired ? nil : usual.map { "(default \($0.prefix(40)))" },
        ]
        entries.add("summary", text: words.joinedIfAny(" "))
        return entries.json
    }

    /// Some descriptions give a default that their own rules refuse.
    private static func accepts(default text: String, beside entries: Entries) -> Bool {
        let parameter = JSON(object: entries.members + [("default", JSON(text))])
        return Manifest.mistake(inCommand: ["get": "/", "parameters": ["name": parameter]], named: "command") == nil
    }

    /// An exclusive bound is a number since OpenAPI 3.1, and a flag before. For a fraction it is left to the API.
    private func bound(of value: Schema, _ inclusive: String, _ exclusive: String, step: Int) -> JSON? {
        let stated = value[exclusive].kind == .number ? value[exclusive] : value[inclusive]
        guard type == "integer" else { return type == "number" && stated.double != nil ? stated : nil }
        guard let whole = stated.int ?? stated.double.flatMap({ Int(exactly: $0) }) else { return nil }
        let isExclusive = value[exclusive].kind == .number || value[exclusive].bool == true
        return JSON(isExclusive && whole.magnitude < Int.max ? whole + step : whole)
    }
}
