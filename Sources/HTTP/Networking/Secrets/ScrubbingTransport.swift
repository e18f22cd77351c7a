import Endpoints
import Essentials
import ModuleKit
import Platform
import Synchronization
import Text

/// Takes a request's keys out of whatever comes back.
struct ScrubbingTransport: Transport {
    /// So much of a stream's unfinished line waits for its end, so that the line can be scrubbed as JSON.
    private static let longestHeldLine: Int = 1 << 20

    let next: any Transport
    let report: @Sendable (NetworkEvent) -> Void

    func send(_ request: Request) async throws -> Response {
        let secrets = request.secrets
        guard !secrets.isEmpty else { return try await next.send(request) }
        let scrubber = Scrubber(secrets)
        do {
            var response = try await next.send(request)
            response.wasScrubbed = scrubBody(of: &response, with: scrubber)
            if response.wasScrubbed, response.isSuccess { report(.hidKey) }
            response.stream = response.stream.map { scrubbed($0, with: scrubber) }
            response.headers = scrubber.scrub(response.headers)
            return response
        } catch let error as TransportError {
            throw TransportError(error.kind, scrubber.scrub(error.description))
        }
    }

    /// Returns whether the body held a key.
    private func scrubBody(of response: inout Response, with scrubber: Scrubber) -> Bool {
        // Packed, or in another character set such as UTF-16, a key is other bytes.
        let body =
            Gzip.starts(response.body)
            ? (try? Gzip.unpack(response.body, limit: 1 << 30)) ?? response.body : response.body
        let isMarkedAsUTF16 = body.starts(with: [0xFF, 0xFE]) || body.starts(with: [0xFE, 0xFF])
        if let charset = isMarkedAsUTF16 ? "utf-16" : response.charset, !charset.hasPrefix("utf-8"),
            let text = String(body, charset: charset)
        {
            guard let clean = scrubber.scrub(body: Data(text.utf8)) else { return false }
            response.body = clean
            response.headers["Content-Type"] = (response.mediaType ?? "text/plain") + "; charset=utf-8"
            return true
        }
        guard let clean = scrubber.scrub(body: body) else { return false }
        response.body = clean
        return true
    }

    /// A key has no line break in it, so whole lines can be scrubbed and passed on as they come.
    private func scrubbed(_ stream: BodyStream, with scrubber: Scrubber) -> BodyStream {
        let held = Mutex<Data?>(Data())
        return BodyStream(expectedLength: stream.expectedLength) {
            guard var bytes = held.withLock({ exchange(&$0, with: nil) }) else { return nil }
            var end: Data.Index?
            while end == nil, bytes.count < Self.longestHeldLine {
                guard let piece = try await stream.next() else { return clean(bytes, scrubber.scrub(body: bytes)) }
                bytes += piece
                end = bytes.suffix(piece.count).lastIndex(of: 0x0A).map { $0 + 1 }
            }
            guard let end else {
                // The line is too long to hold. Its tail waits, since a key may start there.
                let cleaned = clean(bytes, scrubber.replacingKeys(in: bytes))
                held.withLock { $0 = Data(cleaned.suffix(scrubber.longestSpelling)) }
                return cleaned.dropLast(scrubber.longestSpelling)
            }
            held.withLock { $0 = Data(bytes[end...]) }
            return clean(bytes[..<end], scrubber.scrub(body: bytes[..<end]))
        }
    }

    /// The scrubbed bytes if a key was found, which it reports; else the original ones.
    private func clean(_ bytes: Data, _ scrubbed: Data?) -> Data {
        if scrubbed != nil { report(.hidKey) }
        return scrubbed ?? bytes
    }
}
