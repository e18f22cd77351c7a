import Endpoints
import Foundation

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Keeps a request's keys from following a redirect to another origin.
final class RedirectGuard: NSObject, URLSessionTaskDelegate, Sendable {
    private let request: Request

    init(for request: Request) { self.request = request }

    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest proposed: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        guard let destination = proposed.url else { return completionHandler(nil) }
        var next = request.moved(to: destination)
        if let method = proposed.httpMethod.map(Request.Method.init), method != next.method {
            next.method = method
            next.body = nil
        }
        completionHandler(URLRequest(next))
    }
}
