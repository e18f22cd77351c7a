import Endpoints
import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

extension URLSession: Transport {
    /// Sends a request. Redirects are followed, and its keys go to no other origin.
    public func send(_ request: Request) async throws -> Response {
        let task = dataTask(with: URLRequest(request))
        return try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                task.delegate = Exchange(request, continuation)
                task.resume()
                // A task that was cancelled before it had its delegate would never tell it.
                if Task.isCancelled { (task.delegate as? Exchange)?.finish(.failure(CancellationError())) }
            }
        } onCancel: {
            task.cancel()
        }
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
