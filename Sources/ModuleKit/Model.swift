import Foundation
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

/// One row, laid out for reading. Whatever is `nil` is left out.
public struct Card: Sendable {
    /// The first line.
    public var title: String?
    /// The line below it.
    public var subtitle: String?
    /// Running text.
    public var paragraphs: [String]
    /// Labelled values.
    public var facts: [(label: String, value: String)]

    /// Makes a card. A paragraph that repeats an earlier one is left out.
    public init(
        title: String?, subtitle: String? = nil, paragraphs: [String?] = [],
        facts: KeyValuePairs<String, String?> = [:]
    ) {
        var seen: Set<String> = []
        self.title = title
        self.subtitle = subtitle
        self.paragraphs = paragraphs.compactMap(\.self).filter { seen.insert($0).inserted }
        self.facts = facts.compactMap { label, value in value.map { (label, $0) } }
    }
}

/// A point on the earth, in WGS 84 degrees.
public struct Place: Hashable, Sendable {
    /// Degrees north.
    public let latitude: Double
    /// Degrees east.
    public let longitude: Double

    /// Makes a place, if both values are there and in range.
    public init?(latitude: Double?, longitude: Double?) {
        guard let latitude, let longitude, abs(latitude) <= 90, abs(longitude) <= 180 else { return nil }
        self.latitude = latitude
        self.longitude = longitude
    }
}

/// A row that no module describes. Its link, picture and place are found under the usual names.
public struct Record: Model {
    /// The row.
    public let json: JSON

    /// Wraps a row.
    public init(_ json: JSON) { self.json = json }

    /// The first web address under `html_url`, `web_url`, `link`, `url` or the like.
    public var link: URL? { urls(at: "html_url", "web_url", "permalink", "link", "url", "urls.pc", "href").first }

    /// The first web address under `image`, `avatar_url`, `thumbnail` and the like.
    public var pictures: [URL] {
        Array(urls(at: "image", "image_url", "picture", "photo", "avatar_url", "thumbnail").prefix(1))
    }

    /// The point in `latitude` and `longitude`, or their short forms.
    public var place: Place? {
        Place(
            latitude: json["latitude"].double ?? json["lat"].double,
            longitude: json["longitude"].double ?? json["lng"].double ?? json["lon"].double)
    }

    private func urls(at paths: JSONPath...) -> [URL] { paths.compactMap { json[path: $0].url } }
}

extension JSON {
    /// The value as an http or https address.
    public var url: URL? { text.flatMap(URL.init(web:)) }

    /// A timestamp in ISO 8601 or a spelling close to it. One with no offset is read as UTC.
    public var date: Date? { text.flatMap { Date(timestamp: $0, zone: .gmt) ?? Day(spelt: $0)?.start(in: .gmt) } }

    /// The day of a timestamp as the server wrote it, for a card.
    public var day: String? { text.map { String($0.prefix(10)) } }

    /// The texts in an array, or in the value alone.
    public var texts: [String] { (kind == .array ? elements : [self]).compactMap(\.text) }
}

extension Sequence<String?> {
    /// The texts that are there, joined; `nil` if none is.
    public func joinedIfAny(_ separator: String = " · ") -> String? {
        let present = compactMap(\.self)
        return present.isEmpty ? nil : present.joined(separator: separator)
    }
}

extension Sequence<String> {
    /// The texts, joined; `nil` if there is none.
    public func joinedIfAny(_ separator: String = " · ") -> String? { map(Optional.some).joinedIfAny(separator) }
}
