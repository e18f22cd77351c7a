import Essentials
import Formats
import JSON
import Rows
import YAML

/// How a value is shown in a table or on a card. The rows keep it as the API sent it.
enum ColumnLook: String, CaseIterable, Sendable {
    case seconds, milliseconds, html

    static func all(declaredIn section: Section) throws(DocumentError) -> [(path: JSONPath, look: ColumnLook)] {
        try (section["show"] ?? .null).entries(of: "`show`").map { entry throws(DocumentError) in
            guard let look = entry.value.text.flatMap(ColumnLook.init) else {
                throw section.mistake(at: "show", "a value is shown as seconds, milliseconds or html")
            }
            return (JSONPath(entry.key), look)
        }
    }

    func applied(to value: JSON) -> JSON? {
        guard self != .html else { return value.text.map { JSON($0.withoutHTML) } }
        let seconds = value.double.map { self == .seconds ? $0 : $0 / 1000 }
        return seconds.flatMap { abs($0) < 1e11 ? JSON(Date(timeIntervalSince1970: $0).ISO8601Format()) : nil }
    }
}
