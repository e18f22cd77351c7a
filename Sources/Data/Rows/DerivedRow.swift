import Essentials
import JSON
import ModuleKit

/// A row whose fields a verb has changed. It is still shown, opened and placed as the row that it came from.
struct DerivedRow: Model {
    let json: JSON
    let original: any Model
    /// The number by which an earlier stage, such as `new`, knows the row.
    var ticket: Int?

    var card: Card? { original.card }
    var link: URL? { original.link ?? Record(json).link }
    var pictures: [URL] { original.pictures }
    var place: Place? { original.place ?? Record(json).place }
}

extension Model {
    /// The row with other JSON.
    package func replacing(json: JSON) -> any Model {
        if self is Record { return Record(json) }
        return DerivedRow(json: json, original: (self as? DerivedRow)?.original ?? self, ticket: ticket)
    }

    package var ticket: Int? { (self as? DerivedRow)?.ticket }

    /// The row with a number that stays with it, and with all rows that later stages make of it.
    package func carrying(ticket: Int) -> any Model {
        DerivedRow(json: json, original: (self as? DerivedRow)?.original ?? self, ticket: ticket)
    }

    /// The row with one more field, or another value in one that it has.
    package func setting(_ name: String, to value: JSON) -> any Model { replacing(json: json.setting([(name, value)])) }

    /// The row in bytes of its own, where its type allows, so that the page that it was on can be let go.
    package var detached: any Model { self is Record ? Record(json.detached) : self }
}
