import Endpoints
import JSON

/// A successful response without the part that holds the rows. That is a failure, not an empty page.
public struct MissingEnvelope: Error, CustomStringConvertible {
    /// What was expected.
    public let description: String

    /// Makes the error from what is missing, such as "`response.docs`" or "a list".
    public init(_ expected: String) { description = "the JSON lacks \(expected)" }
}

extension JSON {
    /// The rows at a path. Null is no rows, and a lone object is one; anything else throws ``MissingEnvelope``.
    public func rows(at path: JSONPath) throws -> [JSON] {
        guard let value = path.value(in: self), [.array, .object, .null].contains(value.kind) else {
            throw MissingEnvelope("rows at `\(path)`")
        }
        return value.kind == .object && !value.isEmpty ? [value] : value.elements
    }

    /// The first key that holds a list of objects, for a hint on where the rows may be.
    public var keyOfRows: String? { members.first { $0.value[0].kind == .object }?.key }

}
