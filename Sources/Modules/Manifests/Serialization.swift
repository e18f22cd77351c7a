import Endpoints
import Essentials
import JSON
import Rows

/// How a list or an object is spelt in a URL, a header or a form. The styles and their names are OpenAPI's, but for `json`.
struct Serialization: Sendable {
    enum Style: String, CaseIterable {
        case form, simple, label, matrix, spaceDelimited, pipeDelimited, tabDelimited, deepObject, json
    }

    let style: Style
    let explodes: Bool
    /// Whether the characters that mean something in a URL go into the query as they are.
    var allowsReserved: Bool = false

    /// The value as items of a form.
    func query(_ name: String, _ value: JSON) -> Query {
        switch (style, value.kind) {
        case (.json, _): [name: value.plainText]
        case (.deepObject, _): Self.deep(name, value)
        case (_, .array) where explodes: value.elements.reduce([:]) { $0 + Self.deep(name, $1) }
        case (_, .object) where explodes: value.members.reduce([:]) { $0 + Self.deep($1.key, $1.value) }
        default: [name: pieces(value) { $0 }.joined(separator: delimiter)]
        }
    }

    /// The value as it stands in a URL's query.
    func encodedQuery(_ name: String, _ value: JSON) -> String {
        // `&`, `=`, `+` and `#` would change what the query says, so they are encoded even where reserved ones are allowed.
        let kept = allowsReserved ? ":/?@!$'()*;" : ""
        guard !explodes, value.kind == .array, delimiter == ",", style != .deepObject, style != .json else {
            let items = query(name, value).items
            return items.map { $0.name.percentEncoded() + "=" + ($0.value ?? "").percentEncoded(keeping: kept + ",") }
                .joined(separator: "&")
        }
        // A comma within an element must not pass for one between two.
        return name.percentEncoded() + "=" + pieces(value) { $0.percentEncoded(keeping: kept) }.joined(separator: ",")
    }

    /// The value as a part of a path or as a header. `encode` protects each piece of it.
    func text(_ name: String, _ value: JSON, encode: (String) -> String) -> String {
        let pieces = pieces(value, encode: encode)
        switch style {
        case .json:
            return encode(value.plainText)
        case .label:
            return "." + pieces.joined(separator: explodes ? "." : ",")
        case .matrix:
            let prefix = ";" + (explodes && value.kind == .object ? "" : encode(name) + "=")
            return prefix + pieces.joined(separator: explodes ? prefix : ",")
        default:
            return pieces.joined(separator: delimiter == "," ? "," : encode(delimiter))
        }
    }

    var delimiter: String { [.spaceDelimited: " ", .pipeDelimited: "|", .tabDelimited: "\t"][style] ?? "," }

    private func pieces(_ value: JSON, encode: (String) -> String) -> [String] {
        switch value.kind {
        case .array: value.elements.map { encode($0.plainText) }
        case .object: value.members.map { encode($0) + (explodes ? "=" : delimiter) + encode($1.plainText) }
        default: [encode(value.plainText)]
        }
    }

    private static func deep(_ name: String, _ value: JSON) -> Query {
        switch value.kind {
        case .array: value.elements.enumerated().reduce([:]) { $0 + deep("\(name)[\($1.offset)]", $1.element) }
        case .object: value.members.reduce([:]) { $0 + deep("\(name)[\($1.key)]", $1.value) }
        default: [name: value.plainText]
        }
    }
}
