import Essentials
import JSON

/// A value that a model's initialiser can write into its JSON.
public protocol JSONField {
    /// The value as JSON.
    var fieldJSON: JSON { get }
}

extension JSON: JSONField {
    /// Makes an object from Swift values, in order, leaving out those that are `nil`.
    ///
    /// ```swift
    /// print(JSON(fields: ["id": 7, "name": nil, "tags": ["tidal"]]))  // {"id":7,"tags":["tidal"]}
    /// ```
    public init(fields: KeyValuePairs<String, (any JSONField)?>) {
        self.init(object: fields.compactMap { key, value in value.map { (key, $0.fieldJSON) } })
    }

    /// The value itself.
    public var fieldJSON: JSON { self }
}

extension String: JSONField {
    /// A string.
    public var fieldJSON: JSON { JSON(self) }
}

extension Int: JSONField {
    /// A number.
    public var fieldJSON: JSON { JSON(self) }
}

extension Double: JSONField {
    /// A number, or null if it is not finite.
    public var fieldJSON: JSON { (try? JSON(parsing: description)) ?? .null }
}

extension Bool: JSONField {
    /// A Boolean.
    public var fieldJSON: JSON { JSON(self) }
}

extension URL: JSONField {
    /// The whole address, as a string.
    public var fieldJSON: JSON { JSON(absoluteString) }
}

extension Date: JSONField {
    /// A timestamp in ISO 8601 and UTC, to the second.
    public var fieldJSON: JSON { JSON(formatted(.iso8601)) }
}

extension Array: JSONField where Element: JSONField {
    /// An array.
    public var fieldJSON: JSON { JSON(array: map(\.fieldJSON)) }
}
