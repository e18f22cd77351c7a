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

    /// The message of an error body in one of the usual shapes, RFC 9457's among them.
    public var errorMessage: String? {
        func texts(_ paths: JSONPath...) -> [String] { paths.flatMap { $0.values(in: self) }.compactMap(\.text) }
        let headline = texts("message", "error.message", "title", "error", "reason", "messageTranslations.en").first
        let details = self["errors"].elements.prefix(5).compactMap { error in
            error.text
                ?? [error["field"].text, error["message"].text ?? error["detail"].text ?? error["code"].text]
                .joinedIfAny(" ")
        }
        return ([headline] + texts("detail", "error_description") + details).joinedIfAny(": ") ?? text
    }
}
