/// The one way to the network. A layer, such as retrying, is a transport that wraps another.
public protocol Transport: Sendable {
    /// Sends `request.authorized()`. A response of any status is returned; only getting none throws.
    func send(_ request: Request) async throws -> Response
}

extension Transport {
    /// Sends an endpoint's request and parses the response.
    public func load<Value>(_ endpoint: Endpoint<Value>) async throws -> Value {
        try endpoint.parse(await send(endpoint.request))
    }
}
