import Essentials
import JSON

/// A model that an app can make, compare, list and store. All four come from its ``Model/json``.
///
/// Two models are equal if their JSON is written alike, white space aside; `id` tells whether they are about the same
/// thing. A model is encoded as its JSON's text under the key `json`, since a coder would keep neither the order of
/// keys nor every digit. To read a row as its API sends it, use ``init(json:)``.
///
/// ```swift
/// struct Harbour: StorableModel {
///     let json: JSON
///     var id: Int? { json["id"].int }
/// }
/// let stored = try JSONEncoder().encode(Harbour(json: JSON(fields: ["id": 7])))
/// print(try JSONDecoder().decode(Harbour.self, from: stored).json)  // {"id":7}
/// ```
public protocol StorableModel: Model, Hashable, Identifiable, Codable {
    /// Wraps a row as its API sends it.
    init(json: JSON)
}

extension StorableModel {
    /// Whether both have the same JSON.
    public static func == (first: Self, second: Self) -> Bool { first.json.data == second.json.data }

    /// Hashes the whole JSON.
    public func hash(into hasher: inout Hasher) { hasher.combine(json.description) }

    /// Reads what ``encode(to:)`` wrote.
    public init(from decoder: any Decoder) throws { self.init(json: try StoredRow.json(from: decoder)) }

    /// Writes the JSON's text under the key `json`.
    public func encode(to encoder: any Encoder) throws { try StoredRow(json: json.description).encode(to: encoder) }
}

// A record is no `StorableModel`, since a second initialiser from JSON would make `rows.map(Record.init)` ambiguous.
extension Record: Hashable, Identifiable, Codable {
    /// Its `id` or `code`, else its whole JSON.
    public var id: String { json["id"].text ?? json["code"].text ?? json.description }

    /// Whether both have the same JSON.
    public static func == (first: Record, second: Record) -> Bool { first.json.data == second.json.data }

    /// Hashes the whole JSON.
    public func hash(into hasher: inout Hasher) { hasher.combine(json.description) }

    /// Reads what ``encode(to:)`` wrote.
    public init(from decoder: any Decoder) throws { self.init(try StoredRow.json(from: decoder)) }

    /// Writes the JSON's text under the key `json`, as a ``StorableModel`` does.
    public func encode(to encoder: any Encoder) throws { try StoredRow(json: json.description).encode(to: encoder) }
}

/// The form in which a model is encoded. Apps keep it on disk, so it must stay readable.
private struct StoredRow: Codable {
    let json: String

    static func json(from decoder: any Decoder) throws -> JSON {
        let text = try StoredRow(from: decoder).json
        do {
            return try JSON(parsing: text)
        } catch {
            throw DecodingError.dataCorrupted(
                .init(codingPath: decoder.codingPath, debugDescription: "`json` holds no JSON", underlyingError: error))
        }
    }
}
