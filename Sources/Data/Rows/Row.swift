import Essentials
import JSON
import ModuleKit

/// A row of results: its JSON, and the model that it came from, which still shows, opens and places it after a change.
package struct Row: Model {
    /// Most rows have no model, and so cost no more than their JSON.
    private enum Origin {
        case record
        indirect case model(any Model)
        /// A verb has changed the fields. Tickets are the numbers by which an earlier stage, such as `new`, knows the rows
        /// that this one was made of.
        indirect case changed(from: any Model, tickets: [Int])
    }

    package let json: JSON
    private let origin: Origin

    /// A row that no module describes.
    package init(_ json: JSON) { self.init(json, origin: .record) }

    package init(model: any Model) {
        self.init(model.json, origin: type(of: model) == Record.self ? .record : .model(model))
    }

    private init(_ json: JSON, origin: Origin) {
        self.json = json
        self.origin = origin
    }

    package var card: Card? { original.card }
    package var link: URL? { original.link ?? changes?.link }
    package var pictures: [URL] { original.pictures }
    package var place: Place? { original.place ?? changes?.place }
    package var tickets: [Int] { if case .changed(_, let tickets) = origin { tickets } else { [] } }

    /// The JSON as a table shows it.
    package var shownJSON: JSON {
        guard case .model(let model as any Presentable) = origin else { return json }
        return model.shownJSON
    }

    private var original: any Model {
        switch origin {
        case .record: Record(json)
        case .model(let model), .changed(let model, _): model
        }
    }

    /// A changed row may have gained a link or a place.
    private var changes: Record? { if case .changed = origin { Record(json) } else { nil } }

    /// Whether nothing but its JSON stands behind it.
    package var isRecord: Bool { if case .record = origin { true } else { false } }

    /// The row with other JSON.
    package func replacing(json: JSON) -> Row {
        guard case .model(let model) = origin else { return Row(json, origin: origin) }
        return Row(json, origin: .changed(from: model, tickets: []))
    }

    /// The row with numbers that stay with it, and with all rows that later stages make of it.
    package func carrying(tickets: [Int]) -> Row {
        tickets.isEmpty ? self : Row(json, origin: .changed(from: original, tickets: tickets))
    }

    /// The row with one more field, or another value in one that it has.
    package func setting(_ name: String, to value: JSON) -> Row { replacing(json: json.setting(name, to: value)) }
}

extension [Row] {
    /// The rows in bytes of their own, unless a model holds on to the old ones, so that their page can be let go.
    package func detached() throws -> [Row] {
        guard allSatisfy(\.isRecord) else { return self }
        let builder = JSONBuilder()
        for row in self { builder.add(row.json) }
        return try builder.finish().map(Row.init)
    }
}
