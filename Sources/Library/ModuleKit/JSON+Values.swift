import Endpoints
import Essentials
import JSON

extension JSON {
    /// The value as an http or https address.
    public var url: URL? { text.flatMap(URL.init(web:)) }

    /// A timestamp in ISO 8601 or a spelling close to it. One with no offset is read as UTC.
    public var date: Date? { text.flatMap { Date(timestamp: $0, zone: .utc) ?? Day(spelt: $0)?.start(in: .utc) } }

    /// The day of a timestamp as the server wrote it, for a card.
    public var day: String? { text.map { String($0.prefix(10)) } }

    /// The texts in an array, or in the value alone.
    public var texts: [String] { (kind == .array ? elements : [self]).compactMap(\.text) }
}
