import Endpoints
import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension URLSession: Transport {
    /// Sends a request. Redirects are followed, and its keys go to no other origin.
    public func send(_ request: Request) async throws -> Response {
        let (body, answer) = try await data(for: URLRequest(request), delegate: RedirectGuard(request))
        guard let answer = answer as? HTTPURLResponse else { throw URLError(.badServerResponse) }
        let fields = answer.allHeaderFields.map { Headers.Field(name: "\($0.key.base)", value: "\($0.value)") }
        let url = answer.url.map { request.moved(to: $0).url }
        return Response(status: answer.statusCode, headers: Headers(fields), body: body, url: url)
    }

    /// Loads an endpoint and calls `completion` once, on no particular thread. Cancel the task to give up.
    @discardableResult
    public func load<Value: Sendable>(
        _ endpoint: Endpoint<Value>, completion: @escaping @Sendable (Result<Value, any Error>) -> Void
    ) -> Task<Void, Never> {
        Task {
            do { completion(.success(try await load(endpoint))) } catch { completion(.failure(error)) }
        }
    }
}

extension URLRequest {
    /// Makes Foundation's form of a request, with its keys in place.
    public init(_ request: Request) {
        let request = request.authorized()
        self.init(url: request.url)
        httpMethod = request.method.description
        httpBody = request.body
        for field in request.headers.fields { addValue(field.value, forHTTPHeaderField: field.name) }
    }
}

/// Left alone, `URLSession` would carry a key in a header of any name to whichever host a redirect names.
private final class RedirectGuard: NSObject, URLSessionTaskDelegate {
    private let original: Request

    init(_ original: Request) { self.original = original }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest proposed: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        guard let destination = proposed.url else { return completionHandler(nil) }
        var request = original.moved(to: destination)
        if let method = proposed.httpMethod.map(Request.Method.init), method != request.method {
            (request.method, request.body) = (method, nil)
        }
        completionHandler(URLRequest(request))
    }
}
