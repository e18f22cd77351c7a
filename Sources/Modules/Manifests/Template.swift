import Rows

/// Text with holes in braces, such as `/shelves/{shelf}/books`.
package struct Template: Sendable {
    let text: String
    private let parts: [(literal: String, hole: String?)]

    package init(_ text: String) {
        self.text = text
        var rest = text[...]
        var parts: [(literal: String, hole: String?)] = []
        while let open = rest.firstIndex(of: "{"), let close = rest[open...].firstIndex(of: "}") {
            parts.append((String(rest[..<open]), String(rest[open..<close].dropFirst())))
            rest = rest[close...].dropFirst()
        }
        self.parts = parts + [(String(rest), nil)]
    }

    var holes: [String] { parts.compactMap(\.hole) }

    package var names: [String] { holes.map(Self.name(of:)) }

    /// A hole without the `+` that lets its value keep its slashes.
    static func name(of hole: String) -> String { String(hole.trimmingPrefix("+")) }

    /// The text with its holes filled; `nil` if any has no value.
    package func filled(literal: (String) -> String = { $0 }, hole: (String) -> String?) -> String? {
        var result = ""
        for part in parts {
            guard let value = part.hole.map(hole) ?? "" else { return nil }
            result += literal(part.literal) + value
        }
        return result
    }
}
