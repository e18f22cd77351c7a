import Endpoints
import Essentials
import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension URLSession: Transport {
    /// Sends a request. Redirects are followed, and its keys go to no other origin.
    public func send(_ request: Request) async throws -> Response {
        // On Linux, only a task with a completion handler both asks its own delegate about redirects and says when it
        // ends.
        let answers = AsyncThrowingStream<Response, any Error> { continuation in
            let task = dataTask(with: URLRequest(request)) { body, answer, error in
                guard let body, let answer = answer as? HTTPURLResponse else {
                    return continuation.finish(throwing: error ?? URLError(.badServerResponse))
                }
                continuation.yield(Response(answer, body: body, to: request))
            }
            task.delegate = RedirectGuard(for: request)
            task.resume()
            continuation.onTermination = { _ in task.cancel() }
        }
        do {
            for try await response in answers { return response }
        } catch {
            // The data task's own "cancelled" can reach the stream before the stream ends by itself.
            try Task.checkCancellation()
            throw error
        }
        throw CancellationError()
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

extension Response {
    fileprivate init(_ answer: HTTPURLResponse, body: Data, to request: Request) {
        let fields = answer.allHeaderFields.map { Headers.Field(name: "\($0.key.base)", value: "\($0.value)") }
        self.init(
            status: answer.statusCode, headers: Headers(fields), body: body,
            url: answer.url.map { request.moved(to: $0).url })
    }
}
