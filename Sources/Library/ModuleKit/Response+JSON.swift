import Endpoints
import Essentials
import JSON
import Text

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
    /// The body as JSON, read in its declared charset, else in UTF-8. Several objects or arrays in a row give an array.
    public func json() throws -> JSON {
        try JSON(parsingOneOrSeveral: charset == nil || charset == "utf-8" ? body : Data(text().utf8))
    }

    /// The body as text, read in its declared charset, else in UTF-8.
    public func text() throws -> String {
        let name = charset ?? "utf-8"
        guard let text = String(body, charset: name) else {
            throw ResponseError(self, kind: .unreadable, message: "the body cannot be read as \(name)")
        }
        return text
    }
}
