import Essentials
import JSON

/// A row of an answer: its whole JSON, and how to show it.
///
/// A model reads its properties from ``json`` when they are asked for, so a page of thousands costs nothing to
/// make, and an odd value spoils one property, not the page.
public protocol Model: Sendable {
    /// The row as the server sent it.
    var json: JSON { get }
    /// What `show` prints. Without a card, it prints every field.
    var card: Card? { get }
    /// What `open` opens.
    var link: URL? { get }
    /// What `image` draws: each picture once, in its best size.
    var pictures: [URL] { get }
    /// What `map` shows.
    var place: Place? { get }
}

extension Model {
    /// No card.
    public var card: Card? { nil }
    /// No link.
    public var link: URL? { nil }
    /// No pictures.
    public var pictures: [URL] { [] }
    /// No place.
    public var place: Place? { nil }
}
