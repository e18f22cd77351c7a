import Endpoints
import JSON

/// How a list or an object is spelt in a URL, a header or a form. The styles and their names are OpenAPI's.
struct Serialization: Sendable {
    enum Style: String, CaseIterable {
        case form, simple, label, matrix, spaceDelimited, pipeDelimited, tabDelimited, deepObject
    }

    let style: Style
    let explodes: Bool

    /// The value as items of a query or a form.
    func query(_ name: String, _ value: JSON) -> Query {
        switch (style, value.kind) {
        case (.deepObject, _): Self.deep(name, value)
        case (_, .array) where explodes: value.elements.reduce([:]) { $0 + Self.deep(name, $1) }
        case (_, .object) where explodes: value.members.reduce([:]) { $0 + Self.deep($1.key, $1.value) }
        default: [name: pieces(value) { $0 }.joined(separator: delimiter)]
        }
    }

    /// The value as a part of a path or as a header. `encode` protects each piece of it.
    func text(_ name: String, _ value: JSON, encode: (String) -> String) -> String {
        let pieces = pieces(value, encode: encode)
        switch style {
        case .label:
            return "." + pieces.joined(separator: explodes ? "." : ",")
        case .matrix:
            let prefix = ";" + (explodes && value.kind == .object ? "" : encode(name) + "=")
            return prefix + pieces.joined(separator: explodes ? prefix : ",")
        default:
            return pieces.joined(separator: delimiter == "," ? "," : encode(delimiter))
        }
    }

    private var delimiter: String { [.spaceDelimited: " ", .pipeDelimited: "|", .tabDelimited: "\t"][style] ?? "," }

    private func pieces(_ value: JSON, encode: (String) -> String) -> [String] {
        switch value.kind {
        case .array: value.elements.map { encode($0.plain) }
        case .object: value.members.map { encode($0) + (explodes ? "=" : delimiter) + encode($1.plain) }
        default: [encode(value.plain)]
        }
    }

    private static func deep(_ name: String, _ value: JSON) -> Query {
        switch value.kind {
        case .array: value.elements.enumerated().reduce([:]) { $0 + deep("\(name)[\($1.offset)]", $1.element) }
        case .object: value.members.reduce([:]) { $0 + deep("\(name)[\($1.key)]", $1.value) }
        default: [name: value.plain]
        }
    }
}

extension JSON {
    fileprivate var plain: String { scalar ?? (kind == .null ? "" : description) }
}
