import Endpoints
import Foundation
import Synchronization

/// A small HTTP/1.1 server on 127.0.0.1, with a thread for each connection.
package final class LoopbackServer: Sendable {
    package enum Reply: Sendable {
        case response(Response)
        /// Announces the whole body, sends half, and closes.
        case cut(Data)
        /// Closes without a word.
        case reset
        /// Says nothing until the client gives up.
        case stall
        /// These bytes as they are, then closes.
        case raw(Data)

        package static func json(_ text: String, status: Int = 200, headers: Headers = [:]) -> Reply {
            .response(Response(status: status, headers: headers, body: Data(text.utf8)))
        }
    }

    package struct Received: Sendable {
        package let method: String
        package let target: String
        package let headers: Headers
        package let body: String
        /// Which connection it came on, from 1.
        package let connection: Int

        package var path: String { String(target.prefix { $0 != "?" }) }
        package var query: Query { Query(encoded: String(target.drop { $0 != "?" }.dropFirst())) }
    }

    private final class Log: Sendable {
        let requests = Mutex<[Received]>([])
    }

    package let url: String
    private let listener: Int32
    private let log = Log()

    package var requests: [Received] { log.requests.withLock(\.self) }

    package init(_ answer: @escaping @Sendable (Received) -> Reply) {
        signal(SIGPIPE, SIG_IGN)
        #if canImport(Darwin)
            let listener = socket(AF_INET, SOCK_STREAM, 0)
        #else
            let listener = socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0)
        #endif
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_addr.s_addr = inet_addr("127.0.0.1")
        var size = socklen_t(MemoryLayout<sockaddr_in>.size)
        withUnsafeMutablePointer(to: &address) { pointer in
            pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                precondition(
                    bind(listener, $0, size) == 0 && listen(listener, 128) == 0 && getsockname(listener, $0, &size) == 0
                )
            }
        }
        self.listener = listener
        url = "http://127.0.0.1:\(UInt16(bigEndian: address.sin_port))"
        Thread.detachNewThread { [log] in
            for number in 1... {
                let connection = accept(listener, nil, nil)
                guard connection >= 0 else { break }
                _ = fcntl(connection, F_SETFD, FD_CLOEXEC)
                Thread.detachNewThread { Self.serve(connection, number: number, log: log, answer: answer) }
            }
            close(listener)
        }
    }

    /// Gives these replies in turn, and then the last again.
    package convenience init(inTurn replies: [Reply]) {
        let left = Mutex(replies)
        self.init { _ in left.withLock { $0.count > 1 ? $0.removeFirst() : $0[0] } }
    }

    package convenience init(_ reply: Reply) { self.init { _ in reply } }

    deinit { shutdown(listener, Int32(SHUT_RDWR)) }

    private static func serve(_ connection: Int32, number: Int, log: Log, answer: (Received) -> Reply) {
        let handle = FileHandle(fileDescriptor: connection, closeOnDealloc: true)
        var one: Int32 = 1
        setsockopt(connection, Int32(IPPROTO_TCP), TCP_NODELAY, &one, 4)
        while let request = receive(on: connection, number: number) {
            log.requests.withLock { $0.append(request) }
            switch answer(request) {
            case .response(let response):
                let head = head(of: response, length: response.body.count)
                let body = request.method == "HEAD" ? Data() : response.body
                for part in body.count < 1 << 16 ? [head + body] : [head, body] { try? handle.write(contentsOf: part) }
                continue
            case .cut(let body):
                try? handle.write(contentsOf: head(of: Response(), length: body.count) + body.prefix(body.count / 2))
            case .raw(let bytes): try? handle.write(contentsOf: bytes)
            case .stall: _ = receive(on: connection, number: number)
            case .reset: break
            }
            break
        }
        shutdown(connection, Int32(SHUT_RDWR))
        withExtendedLifetime(handle) {}
    }

    private static func head(of response: Response, length: Int) -> Data {
        let fields = response.headers.fields.map { "\($0.name): \($0.value)\r\n" }.joined()
        return Data("HTTP/1.1 \(response.status) Status\r\nContent-Length: \(length)\r\n\(fields)\r\n".utf8)
    }

    private static func receive(on connection: Int32, number: Int) -> Received? {
        var bytes = Data()
        var chunk = [UInt8](repeating: 0, count: 4096)
        while case let count = read(connection, &chunk, chunk.count), count > 0 {
            bytes.append(chunk, count: count)
            guard let gap = bytes.range(of: Data("\r\n\r\n".utf8)) else { continue }
            let lines = bytes[..<gap.lowerBound].split { $0 == 0x0D || $0 == 0x0A }.map {
                String(decoding: $0, as: UTF8.self)
            }
            let headers = Headers(
                lines.dropFirst().map { line in
                    let name = line.prefix { $0 != ":" }
                    return Headers.Field(name: String(name), value: String(line[name.endIndex...].dropFirst(2)))
                })
            guard bytes.count - gap.upperBound >= headers["Content-Length"].flatMap({ Int($0) }) ?? 0 else { continue }
            let start = lines[0].split(separator: " ").map(String.init)
            guard start.count == 3 else { return nil }
            let body = String(decoding: bytes[gap.upperBound...], as: UTF8.self)
            return Received(method: start[0], target: start[1], headers: headers, body: body, connection: number)
        }
        return nil
    }
}
