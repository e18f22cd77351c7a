import Endpoints
import Foundation
import Synchronization

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Collects one task's answer, and keeps its keys from following a redirect to another origin.
///
/// `data(for:delegate:)` would be shorter, but on Linux it does not ask its delegate about redirects.
final class Exchange: NSObject, URLSessionDataDelegate, Sendable {
    private let request: Request
    private let body: Mutex<Data> = Mutex(Data())
    private let continuation: Mutex<CheckedContinuation<Response, any Error>?>

    init(_ request: Request, _ continuation: CheckedContinuation<Response, any Error>) {
        self.request = request
        self.continuation = Mutex(continuation)
    }

    func finish(_ result: Result<Response, any Error>) {
        continuation.withLock { exchange(&$0, with: nil) }?.resume(with: result)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        body.withLock { $0.append(data) }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard error == nil, let answer = task.response as? HTTPURLResponse else {
            return finish(.failure(error ?? URLError(.badServerResponse)))
        }
        let fields = answer.allHeaderFields.map { Headers.Field(name: "\($0.key.base)", value: "\($0.value)") }
        let url = answer.url.map { request.moved(to: $0).url }
        finish(
            .success(
                Response(status: answer.statusCode, headers: Headers(fields), body: body.withLock(\.self), url: url)))
    }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest proposed: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        guard let destination = proposed.url else { return completionHandler(nil) }
        var next = request.moved(to: destination)
        if let method = proposed.httpMethod.map(Request.Method.init), method != next.method {
            (next.method, next.body) = (method, nil)
        }
        completionHandler(URLRequest(next))
    }
}
