import Essentials

/// A TCP socket that waits for connections on one numeric address.
package final class ListeningSocket {
    #if canImport(Darwin)
        private static let streamType: Int32 = SOCK_STREAM
    #else
        private static let streamType: Int32 = .init(SOCK_STREAM.rawValue)
    #endif

    package let port: Int
    private let descriptor: Int32

    /// Port 0 takes a free one. On failure, `errno` says why.
    package init?(host: String, port wanted: Int) {
        var hints = addrinfo()
        hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV
        hints.ai_socktype = Self.streamType
        var found: UnsafeMutablePointer<addrinfo>?
        guard getaddrinfo(host, String(wanted), &hints, &found) == 0, let address = found?.pointee else { return nil }
        defer { freeaddrinfo(found) }
        let descriptor = socket(address.ai_family, Self.streamType, 0)
        var isOn: Int32 = 1
        var length = address.ai_addrlen
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, socklen_t(MemoryLayout<Int32>.size))
        guard bind(descriptor, address.ai_addr, length) == 0, listen(descriptor, 16) == 0,
            getsockname(descriptor, address.ai_addr, &length) == 0
        else {
            let reason = errno
            close(descriptor)
            errno = reason
            return nil
        }
        _ = fcntl(descriptor, F_SETFD, FD_CLOEXEC)
        _ = fcntl(descriptor, F_SETFL, O_NONBLOCK)
        self.descriptor = descriptor
        // The port stands at the same place in an IPv6 address.
        port = address.ai_addr.withMemoryRebound(to: sockaddr_in.self, capacity: 1) {
            Int(UInt16(bigEndian: $0.pointee.sin_port))
        }
    }

    deinit { close(descriptor) }

    /// A connection that is waiting, which the caller must close.
    package func accepted() -> Int32? {
        let connection = accept(descriptor, nil, nil)
        return connection >= 0 ? connection : nil
    }
}
