import Essentials

/// A request and the function that reads its response. It sends nothing: a ``Transport`` does that.
///
/// ```swift
/// let request = Request(url: URL(literal: "https://example.com/todos/1"))
/// let todo = try await transport.load(Endpoint<Todo>(json: request))
/// ```
public struct Endpoint<Value>: Sendable {
    /// What is sent.
    public var request: Request
    private let read: @Sendable (Response) throws -> Value

    /// Makes an endpoint that reads its response in any way, such as an image or XML.
    ///
    /// - Parameters:
    ///   - request: What is sent.
    ///   - statuses: The statuses that `parse` is given. Any other is a ``ResponseError``.
    ///   - parse: Makes the value.
    public init(
        _ request: Request, expecting statuses: some RangeExpression<Int> & Sendable = 200..<300,
        parse: @escaping @Sendable (Response) throws -> Value
    ) {
        self.request = request
        read = { response in
            guard statuses.contains(response.status) else { throw ResponseError(response) }
            return try parse(response)
        }
    }

    private init(_ request: Request, read: @escaping @Sendable (Response) throws -> Value) {
        self.request = request
        self.read = read
    }

    /// Reads a response. Whatever goes wrong, the error keeps the status and the body.
    public func parse(_ response: Response) throws(ResponseError) -> Value {
        do {
            return try read(response)
        } catch {
            throw error as? ResponseError ?? ResponseError(response, kind: .unreadable, cause: error)
        }
    }

    /// The same request, with its value transformed.
    public func map<Other>(_ transform: @escaping @Sendable (Value) throws -> Other) -> Endpoint<Other> {
        Endpoint<Other>(request, read: { [read] in try transform(read($0)) })
    }
}

extension Endpoint where Value == Void {
    /// Makes an endpoint that only checks the status.
    public init(_ request: Request, expecting statuses: some RangeExpression<Int> & Sendable = 200..<300) {
        self.init(request, expecting: statuses) { _ in }
    }
}

extension Endpoint: CustomStringConvertible {
    /// The method and the address, which holds no key.
    public var description: String { "\(request.method) \(request.url.absoluteString)" }
}
