import Endpoints
import Essentials
import Formats
import JSON
import ModuleKit
import Rows
import YAML

/// How a command's rows are shown. Each setting is a path, or a template with paths in its holes.
final class RowView: Sendable {
    static let keys: [String] = ["link", "picture", "place", "card", "show"]
    static let cardKeys: [String] = ["title", "subtitle", "text", "facts", "html"]
    static let placeKeys: [String] = ["latitude", "longitude"]

    /// The first that gives an address counts.
    fileprivate let links: [Template]
    fileprivate let pictures: [Template]
    fileprivate let looks: [(path: JSONPath, look: ColumnLook)]
    fileprivate let place: (latitude: JSONPath, longitude: JSONPath)?
    fileprivate let card:
        (title: [Template], isHTML: Bool, subtitle: Template?, text: [Template], facts: [(String, Template)])?

    init(_ section: Section) throws(DocumentError) {
        links = try (section.texts("link") ?? []).map(Template.init)
        pictures = try (section.texts("picture") ?? []).map(Template.init)
        looks = try ColumnLook.all(declaredIn: section)
        place = try section["place"].map { json throws(DocumentError) in
            let place = try Section(json, of: "`place`", keys: Self.placeKeys)
            return (
                try place.required("latitude", place.path("latitude")),
                try place.required("longitude", place.path("longitude"))
            )
        }
        card = try section["card"].map { json throws(DocumentError) in
            let card = try Section(json, of: "`card`", keys: Self.cardKeys)
            return (
                try (card.texts("title") ?? []).map(Template.init), try card.flag("html") ?? false,
                try card.text("subtitle").map(Template.init),
                try (card.texts("text") ?? []).map(Template.init), try card.pairs("facts").map { ($0, Template($1)) }
            )
        }
    }
}

/// A row of a manifest's command. What the manifest does not say is guessed, as for any record.
struct ManifestRow: Model, Presentable {
    let json: JSON
    let view: RowView

    var shownJSON: JSON {
        view.looks.reduce(json) { row, column in
            column.look.applied(to: row[path: column.path]).flatMap { column.path.replacingValue(in: row, with: $0) }
                ?? row
        }
    }

    var link: URL? { view.links.isEmpty ? Record(json).link : view.links.lazy.compactMap(address).first }

    var pictures: [URL] { view.pictures.isEmpty ? Record(json).pictures : view.pictures.compactMap(address) }

    var place: Place? {
        guard let paths = view.place else { return Record(json).place }
        return Place(latitude: json[path: paths.latitude].double, longitude: json[path: paths.longitude].double)
    }

    var card: Card? {
        guard let layout = view.card else { return nil }
        let row = shownJSON
        func text(_ template: Template) -> String? {
            template.holes.isEmpty
                ? Self.text(at: template.text, in: row) : template.filled { Self.text(at: $0, in: row) }
        }
        func prose(_ template: Template) -> String? { layout.isHTML ? text(template)?.withoutHTML : text(template) }
        var card = Card(
            title: layout.title.lazy.compactMap(prose).first, subtitle: layout.subtitle.flatMap(text),
            paragraphs: layout.text.map(prose))
        card.facts = layout.facts.compactMap { label, template in text(template).map { (label, $0) } }
        return card
    }

    private static func text(at path: String, in row: JSON) -> String? {
        row[path: JSONPath(path)].texts.joinedIfAny(", ")
    }

    /// A value is encoded for its hole, unless it starts the address or the hole is written `{+path}`.
    private func address(_ template: Template) -> URL? {
        guard !template.holes.isEmpty else { return URL(web: template.text) ?? json[path: JSONPath(template.text)].url }
        let row = shownJSON
        let text = template.filled { hole in
            let value = Self.text(at: Template.name(of: hole), in: row)
            return hole.hasPrefix("+") || template.text.hasPrefix("{\(hole)}") ? value : value?.pathSegment
        }
        return text.flatMap(URL.init(web:))
    }
}
