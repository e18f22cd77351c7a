import Endpoints
import Foundation
import JSON

extension Endpoint {
    /// Makes an endpoint that reads JSON without loss. A 204 gives null.
    ///
    /// - Parameters:
    ///   - request: What is sent.
    ///   - explain: Finds the API's own words in the body of a response that is no success.
    ///   - read: Makes the value from the body of one that is.
    public init(
        _ request: Request, explain: @escaping @Sendable (JSON) -> String? = \.errorMessage,
        reading read: @escaping @Sendable (JSON, Response) throws -> Value
    ) {
        self.init(request, expecting: Int.min...) { response in
            guard response.isSuccess else {
                throw ResponseError(response, message: (try? response.json()).flatMap(explain))
            }
            return try read(response.status == 204 ? .null : response.json(), response)
        }
    }
}

extension Response {
    /// The body as JSON, read in its declared charset, else in UTF-8.
    public func json() throws -> JSON {
        try charset == nil || charset == "utf-8" ? JSON(parsing: body) : JSON(parsing: text())
    }

    /// The body as text, read in its declared charset, else in UTF-8.
    public func text() throws -> String {
        let name = charset ?? "utf-8"
        guard let encoding = String.Encoding(charset: name), let text = String(data: body, encoding: encoding) else {
            throw ResponseError(self, kind: .unreadable, message: "the body cannot be read as \(name)")
        }
        return text
    }
}

extension String.Encoding {
    fileprivate init?(charset name: String) {
        #if canImport(Darwin)
            let encoding = CFStringConvertIANACharSetNameToEncoding(name as CFString)
            guard encoding != kCFStringEncodingInvalidId else { return nil }
            self.init(rawValue: CFStringConvertEncodingToNSStringEncoding(encoding))
        #else
            self.init(ianaName: name == "utf8" ? "utf-8" : name)
        #endif
    }
}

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
