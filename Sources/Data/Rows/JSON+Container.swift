import JSON
import Text

extension JSON {
    /// The array or object that a text spells.
    package init?(container text: String) {
        guard text.utf8.first?.lowercased == UInt8(ascii: "{"), let json = try? JSON(parsing: text) else { return nil }
        self = json
    }
}
