import Endpoints
import Essentials
import ModuleKit
import Platform
import Synchronization
import Text
import Time

/// The cookies that servers have set in this run, for each account and origin.
final class CookieJar: Sendable {
    private struct Cookie {
        let name: String
        let value: String
        let path: String
        let expiry: Date?
    }

    private static let mostForOrigin: Int = 100

    private let cookies: Mutex<[[String]: [Cookie]]> = .init([:])

    /// What a request to this address should send, if anything.
    func header(for url: URL, account: String, now: Date) -> String? {
        let path = url.path().isEmpty ? "/" : url.path()
        let fitting = (cookies.withLock { $0.isEmpty ? nil : $0[[account, url.origin]] } ?? []).filter { cookie in
            cookie.expiry.map { now < $0 } != false
                && (path == cookie.path || path.hasPrefix(cookie.path.hasSuffix("/") ? cookie.path : cookie.path + "/"))
        }
        return fitting.sorted { $0.path.count > $1.path.count }.map { $0.name + "=" + $0.value }.joinedIfAny("; ")
    }

    func take(from response: Response, at url: URL, account: String, now: Date) {
        for field in response.headers.fields
        where field.name.equalsIgnoringCase("Set-Cookie") && field.isValid && field.value.utf8.count < 8192 {
            let pairs = field.value.split(separator: ";").map {
                $0.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
            }
            guard let own = pairs.first, own.count == 2, !own[0].isEmpty else { continue }
            func attribute(_ name: String) -> String? {
                pairs.dropFirst().last { $0[0].equalsIgnoringCase(name) }?.dropFirst().first
            }
            let folder =
                "/"
                + url.path().split(separator: "/", omittingEmptySubsequences: false).dropFirst().dropLast().joined(
                    separator: "/")
            let expiry =
                attribute("Max-Age").flatMap { Int32($0) }.map { now + Double($0) }
                ?? attribute("Expires").flatMap { Date(timestamp: $0.replacing("-", with: " "), zone: .utc) }
            let cookie = Cookie(
                name: own[0], value: own[1], path: attribute("Path").flatMap { $0.hasPrefix("/") ? $0 : nil } ?? folder,
                expiry: expiry)
            cookies.withLock { all in
                let others = all[[account, url.origin], default: []].filter {
                    $0.name != cookie.name || $0.path != cookie.path
                }
                all[[account, url.origin]] = others.suffix(Self.mostForOrigin - 1) + [cookie]
            }
        }
    }
}

/// Sends an account's cookies, as a credential, so that no trace shows them. A typed `Cookie` header takes their place.
struct CookieSendingTransport: Transport {
    let next: any Transport
    let cookies: @Sendable (URL) -> String?

    func send(_ request: Request) async throws -> Response {
        guard let header = cookies(request.url), request.authorizedHeaders["Cookie"] == nil else {
            return try await next.send(request)
        }
        var credential = Credential(Secret(header, name: "COOKIE"), in: .header("Cookie"))
        credential.mayBeFilter = true
        var request = request
        request.credentials.append(credential)
        return try await next.send(request)
    }
}

/// Takes cookies from answers, before the scrubber has been at their headers.
struct CookieTakingTransport: Transport {
    let next: any Transport
    let take: @Sendable (Response, URL) -> Void

    func send(_ request: Request) async throws -> Response {
        let response = try await next.send(request)
        take(response, request.url)
        return response
    }
}
