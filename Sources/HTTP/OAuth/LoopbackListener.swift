import Endpoints
import Essentials
import Failures
import Platform

/// Takes the browser's redirect on this machine. It never blocks, so an idle connection holds nothing up.
package final class LoopbackListener {
    private static let requestLimit: Int = 64 << 10
    private static let connectionLimit: Int = 32
    private static let page: String = "apish has the answer. You can close this page.\n"

    /// The address to redirect to.
    package let address: String
    private let path: String
    private let sockets: [ListeningSocket]
    /// Each open connection with what it has sent, oldest first.
    private var connections: [(descriptor: Int32, bytes: [UInt8])] = []

    /// With no address or no port, it takes a free one.
    package init(at wanted: URL?) throws {
        let url = wanted ?? URL(literal: "http://127.0.0.1/callback")
        guard url.isLoopback, url.scheme == "http" else {
            throw Failure(SignInProblem.redirectIsNotLoopback(url.absoluteString))
        }
        let host = url.host() ?? ""
        guard let first = ListeningSocket(host: host.contains(":") ? "::1" : "127.0.0.1", port: url.port ?? 0) else {
            throw Failure(SignInProblem.cannotListen(address: url.origin, reason: String(cString: strerror(errno))))
        }
        // A browser may take `localhost` to mean either.
        sockets = [first, host == "localhost" ? ListeningSocket(host: "::1", port: first.port) : nil].compactMap(\.self)
        path = url.path().isEmpty ? "/" : url.path()
        var parts = URLComponents(url: url, resolvingAgainstBaseURL: false)
        parts?.port = first.port
        address = parts?.string ?? url.absoluteString
    }

    deinit { for connection in connections { close(connection.descriptor) } }

    /// The query of a GET of our path with this state, if one has come. Any other request is turned away.
    package func redirect(withState state: String) -> Query? {
        connections += sockets.compactMap { $0.accepted() }.map { ($0, []) }
        if connections.count > Self.connectionLimit { close(connections.removeFirst().descriptor) }
        var found: Query?
        connections = connections.compactMap { descriptor, earlier in
            var buffer = [UInt8](repeating: 0, count: Self.requestLimit)
            let count = recv(descriptor, &buffer, buffer.count, Int32(MSG_DONTWAIT))
            let bytes = earlier + buffer.prefix(max(count, 0))
            let isWhole = bytes.contains(Array("\r\n\r\n".utf8))
            guard isWhole || count == 0 || bytes.count > Self.requestLimit else { return (descriptor, bytes) }
            let query = isWhole ? Self.query(ofRequest: bytes, path: path, state: state) : nil
            if isWhole { Self.reply(on: descriptor, isAccepted: query != nil) }
            close(descriptor)
            found = found ?? query
            return nil
        }
        return found
    }

    package static func query(ofRequest bytes: [UInt8], path: String, state: String) -> Query? {
        let words = String(decoding: bytes.prefix { $0 != 0x0D }, as: UTF8.self).split(separator: " ")
        guard words.count == 3, words[0] == "GET", words[1].prefix(while: { $0 != "?" }) == path else { return nil }
        let query = query(ofTarget: String(words[1]))
        return query["state"] == state ? query : nil
    }

    static func query(ofTarget target: String) -> Query {
        Query(encoded: String(target.drop { $0 != "?" }.dropFirst().prefix { $0 != "#" }))
    }

    private static func reply(on descriptor: Int32, isAccepted: Bool) {
        let (status, body) = isAccepted ? ("200 OK", page) : ("404 Not Found", "")
        let head =
            "HTTP/1.1 \(status)\r\nContent-Type: text/plain\r\nContent-Length: \(body.utf8.count)\r\nConnection: close\r\n\r\n"
        write(descriptor, head + body, head.utf8.count + body.utf8.count)
    }
}
