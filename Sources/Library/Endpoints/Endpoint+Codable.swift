import Essentials

extension Endpoint where Value: Decodable & SendableMetatype {
    /// Makes an endpoint that asks for JSON and decodes it.
    public init(
        json request: Request, expecting statuses: some RangeExpression<Int> & Sendable = 200..<300,
        decoder: JSONDecoder = JSONDecoder()
    ) {
        var request = request
        request.headers["Accept"] = request.headers["Accept"] ?? "application/json"
        self.init(request, expecting: statuses) { try decoder.decode(Value.self, from: $0.body) }
    }
}

extension Request {
    /// The request with a value as its JSON body.
    public func sending(json value: some Encodable, encoder: JSONEncoder = JSONEncoder()) throws -> Request {
        sending(try encoder.encode(value), as: "application/json")
    }

    /// The request with a form as its body.
    public func sending(form: Query) -> Request {
        sending(Data(form.encoded.utf8), as: "application/x-www-form-urlencoded")
    }

    /// The request with a body of this media type.
    public func sending(_ body: Data, as mediaType: String) -> Request {
        var result = self
        result.body = body
        result.headers["Content-Type"] = mediaType
        return result
    }
}
