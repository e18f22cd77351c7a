import JSON
import ModuleKit
import Rows
import Text
import YAML

/// A parameter's `type`: what may be typed, and what JSON that becomes.
enum ValueType: String, CaseIterable {
    case string, integer, number, boolean, date, timestamp, object, any, file
    /// As `timestamp` for a day, but any other text is sent as it was typed.
    case dateTime = "date-time"
    case stringOrJSON = "string_or_json"

    /// Whether a value may be a scalar, a list or an object.
    var takesAnyShape: Bool { self == .any || self == .stringOrJSON }

    func json(_ text: String) -> JSON {
        guard ![.string, .date, .timestamp, .dateTime].contains(self), let json = try? JSON(parsing: text) else {
            return JSON(text)
        }
        return self == .stringOrJSON && json.kind != .array && json.kind != .object ? JSON(text) : json
    }

    /// Outside JSON, a whole number keeps its leading zeros, since descriptions call an ISBN or a postcode one.
    func kind(declaredIn section: Section, keepsZeros: Bool) throws(DocumentError) -> Parameter.Kind {
        if let values = try section.texts("values") { return .choice(values) }
        switch self {
        case .string:
            let suggestions = try section.texts("suggest") ?? []
            guard try section.text("format")?.lowercased() == "uppercase" else { return .text(suggesting: suggestions) }
            return Parameter.Kind("text", shape: .text, suggestions: suggestions) { text, _ in
                Parameter.Value(text.uppercased())
            }
        case .file:
            return Parameter.Kind("file", shape: .upload) { text, _ in Parameter.Value(text, meaning: .upload) }
        case .dateTime:
            return Parameter.Kind("date or time", shape: .date, suggestions: Parameter.Kind.timestamp.suggestions) {
                text, today in
                guard (try? Day(text, today: today)) != nil || Day.isAmbiguous(text) else {
                    return Parameter.Value(text)
                }
                return try Parameter.Kind.timestamp.parse(text, today)
            }
        case .integer:
            let plain = Parameter.Kind.integer(min: try section.integer("min"), max: try section.integer("max"))
            return Parameter.Kind(plain.label, shape: .number) { text, today in
                let value = try plain.parse(text, today)
                return keepsZeros && text.utf8.allSatisfy(\.isDigit)
                    ? Parameter.Value(text, meaning: value.meaning) : value
            }
        case .number:
            return .number(min: try section.number("min"), max: try section.number("max"))
        case .boolean:
            return .flag()
        case .date:
            return Self.date(format: try section.text("format")?.uppercased() ?? "YYYY-MM-DD")
        case .timestamp:
            return .timestamp
        case .object:
            return Self.objectKind
        case .any, .stringOrJSON:
            return Parameter.Kind("text or JSON", suggestions: try section.texts("suggest") ?? []) { text, _ in text }
        }
    }

    /// Empty text passes, since some APIs take that to unset an object.
    private static let objectKind: Parameter.Kind = .init("JSON object") { text, _ in
        guard text.isEmpty || (try? JSON(parsing: text))?.kind == .object else {
            throw InvalidArgument("`\(text)` is not a JSON object, such as '{\"a\": 1}'")
        }
        return text
    }

    private static func date(format: String) -> Parameter.Kind {
        .date { day in
            zip(["YYYY", "MM", "DD"], day.description.split(separator: "-")).reduce(format) { text, part in
                text.replacing(part.0, with: part.1)
            }
        }
    }
}
