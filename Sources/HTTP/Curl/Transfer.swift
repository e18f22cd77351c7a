import CCurl
import Endpoints
import Essentials
import Failures
import Networking
import Platform

/// One request in flight. Only the multi handle's driver touches it, and it leaves that handle when it is released.
final class Transfer {
    /// Older versions of libcurl take headers without end.
    private static let headerLimit: (fields: Int, bytes: Int) = (1000, 300 << 10)
    private static let usualFieldCount: Int = 16

    let handle: EasyHandle
    let limits: TransferLimits
    private let id: Int
    private let delivery: Request.Delivery
    private let isUpload: Bool
    private let multi: UnsafeMutableRawPointer?
    /// `nil` once the response has been handed over, which for a stream is before its body.
    private var continuation: CheckedContinuation<Response, any Error>?
    private var channel: BodyChannel?
    private var response: Response = .init()
    private var gzip: Gzip?
    private var hasBodyStarted: Bool = false
    private var headerBytes: Int = 0
    /// Whether the empty line after the headers has come. Any field after it is a trailer, which is not read.
    private var hasWholeHead: Bool = false
    /// Why a callback ended the transfer.
    private var refusal: TransportError?
    private var bytesMoved: curl_off_t = 0
    private var lastActivity: ContinuousClock.Instant = .now

    /// Whether its response has not been handed over yet.
    var isAwaited: Bool { continuation != nil }

    /// The seconds that the server may still stay silent. libcurl's own check counts whole seconds only.
    var patienceLeft: TimeInterval {
        if let channel, channel.isPaused || (delivery != .download && !limits.timesOutLiveStreams) { return .infinity }
        return limits.timeout - lastActivity.duration(to: .now) / .seconds(1)
    }

    init(
        _ request: Request, id: Int, limits: TransferLimits, in multi: UnsafeMutableRawPointer?,
        continuation: CheckedContinuation<Response, any Error>
    ) {
        self.id = id
        self.limits = limits
        self.multi = multi
        self.continuation = continuation
        delivery = request.delivery
        isUpload = !request.parts.isEmpty
        handle = EasyHandle(request, connection: limits.connection)
        setCallbacks()
    }

    deinit { curl_multi_remove_handle(multi, handle.pointer) }

    /// Hands the request to libcurl. If that refuses it, the transfer has failed, and this returns false.
    func start() -> Bool {
        if handle.refusedOption == nil, curl_multi_add_handle(multi, handle.pointer) == CURLM_OK { return true }
        let reason = handle.reason(for: handle.refusedOption ?? CURLE_FAILED_INIT)
        abandon(TransportError(.unusable, "libcurl cannot make this request: " + reason))
        return false
    }

    func abandon(_ error: any Error) {
        channel?.end(with: .failure(error))
        exchange(&continuation, with: nil)?.resume(throwing: error)
    }

    func finish(_ code: CURLcode) {
        guard code == CURLE_OK else { return abandon(refusal ?? failure(code)) }
        // To libcurl, a connection that closes within the headers has brought an empty body.
        guard hasWholeHead else { return abandon(TransportError(.passing, "the answer was cut short in its headers")) }
        do { try gzip?.finish() } catch { return abandon(TransportError(.passing, error.description)) }
        channel?.end(with: .success(()))
        response.status = curl_response_status(handle.pointer)
        exchange(&continuation, with: nil)?.resume(returning: exchange(&response, with: Response()))
    }

    /// Goes on after the reader of a stream has caught up.
    func resume() {
        lastActivity = .now
        // What was held back is delivered within this call, so it can fail.
        let code = curl_easy_pause(handle.pointer, CURLPAUSE_CONT)
        if code != CURLE_OK { abandon(refusal ?? failure(code)) }
    }

    private func failure(_ code: CURLcode) -> TransportError {
        let detail = handle.reason(for: code)
        switch code {
        case CURLE_PARTIAL_FILE:
            return TransportError(.passing, "the body was cut short (\(detail))")
        case CURLE_COULDNT_CONNECT, CURLE_GOT_NOTHING, CURLE_SEND_ERROR, CURLE_RECV_ERROR, CURLE_HTTP2,
            CURLE_HTTP2_STREAM:
            return TransportError(.passing, detail)
        // A connection that breaks during the handshake, unlike one whose sides cannot agree.
        case CURLE_SSL_CONNECT_ERROR
        where ["reset", "syscall", "eof", "non-properly"].contains(where: detail.lowercased().contains):
            return TransportError(.passing, detail)
        // This is how libcurl refuses one header line past its own limit. The second code is that of version 8.6 on.
        case CURLE_OUT_OF_MEMORY where !hasWholeHead, CURLcode(100) where !hasWholeHead:
            return Self.headersTooLarge
        default:
            return TransportError(.unusable, detail)
        }
    }

    private static let headersTooLarge: TransportError = .init(
        .unusable, "the answer's headers are too large: the limits are 100 KB for one, and 300 KB or 1,000 for all")

    private func setCallbacks() {
        let easy = handle.pointer
        for option in [CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
            curl_set_pointer(easy, option, Unmanaged.passUnretained(self).toOpaque())
        }
        curl_set_writer(easy, CURLOPT_HEADERFUNCTION) { start, _, count, context in
            Transfer.from(context)?.receiveHeader(UnsafeRawBufferPointer(start: start, count: count)) == true
                ? count : 0
        }
        curl_set_writer(easy, CURLOPT_WRITEFUNCTION) { start, _, count, context in
            Transfer.from(context)?.receiveBody(UnsafeRawBufferPointer(start: start, count: count)) ?? 0
        }
        curl_set_number(easy, CURLOPT_NOPROGRESS, 0)
        curl_set_progress(easy) { context, _, received, toSend, sent in
            Transfer.from(context)?.noteProgress(received: received, sent: sent, of: toSend)
            return 0
        }
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
        context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
    }

    private func noteProgress(received: curl_off_t, sent: curl_off_t, of toSend: curl_off_t) {
        guard received + sent != bytesMoved else { return }
        bytesMoved = received + sent
        lastActivity = .now
        if isUpload, received == 0 { limits.onUpload?(Int(clamping: sent), Int(clamping: toSend)) }
    }

    private func receiveHeader(_ line: UnsafeRawBufferPointer) -> Bool {
        lastActivity = .now
        headerBytes += line.count
        if line.starts(with: "HTTP/".utf8) {
            // What came before belonged to an interim response.
            response.headers = [:]
            response.headers.fields.reserveCapacity(Self.usualFieldCount)
            hasWholeHead = false
        } else if hasWholeHead {
            return headerBytes <= Self.headerLimit.bytes
        } else if line.allSatisfy({ $0 == 0x0D || $0 == 0x0A }) {
            hasWholeHead = curl_response_status(handle.pointer) >= 200
            startStreamIfWanted()
        } else if line.first == 0x20 || line.first == 0x09, let last = response.headers.fields.indices.last {
            // A folded line goes on with the field above it (RFC 9112 §5.2).
            response.headers.fields[last].value += " " + Self.trimmedText(line[...])
        } else if let colon = line.firstIndex(of: UInt8(ascii: ":")) {
            let name = String(decoding: line[..<colon], as: UTF8.self)
            response.headers.fields.append(Headers.Field(name: name, value: Self.trimmedText(line[(colon + 1)...])))
        }
        if response.headers.fields.count > Self.headerLimit.fields || headerBytes > Self.headerLimit.bytes {
            refusal = Self.headersTooLarge
        }
        return refusal == nil
    }

    private static func trimmedText(_ bytes: Slice<UnsafeRawBufferPointer>) -> String {
        var value = bytes.drop { $0 <= 0x20 }
        while let last = value.last, last <= 0x20 { value.removeLast() }
        return String(decoding: UnsafeRawBufferPointer(rebasing: value), as: UTF8.self)
    }

    private func startStreamIfWanted() {
        guard delivery != .whole, channel == nil else { return }
        var head = response
        head.status = curl_response_status(handle.pointer)
        guard delivery.streams(head) else { return }
        let channel = BodyChannel(transferID: id)
        self.channel = channel
        head.stream = channel.makeStream(expectedLength: head.headers["Content-Length"].flatMap { Int($0) })
        exchange(&continuation, with: nil)?.resume(returning: head)
    }

    /// Returns what libcurl wants to hear: the number of bytes taken, or that it should pause.
    private func receiveBody(_ bytes: UnsafeRawBufferPointer) -> Int {
        // After a pause the same bytes come again, so they are not unpacked before there is room.
        guard channel?.hasRoom() != false else { return Int(CURL_WRITEFUNC_PAUSE) }
        if !exchange(&hasBodyStarted, with: true), isPacked(startingWith: bytes.first) { gzip = Gzip() }
        guard let gzip else { return take(bytes) ? bytes.count : 0 }
        do {
            return try gzip.unpack(Data(bytes), limit: limits.maximumBody).withUnsafeBytes(take) ? bytes.count : 0
        } catch {
            refusal =
                if case .tooLarge = error { .bodyTooLarge(limit: limits.maximumBody) } else {
                    TransportError(.unusable, error.description)
                }
            return 0
        }
    }

    /// Some servers put a character set into `Content-Encoding`, or call a body packed that is not.
    private func isPacked(startingWith first: UInt8?) -> Bool {
        guard handle.unpacksGzip, let encoding = response.headers["Content-Encoding"]?.lowercased() else {
            return false
        }
        return (encoding.contains("gzip") && first == 0x1F)
            || (encoding.contains("deflate") && first.map { $0 & 0x0F } == 8)
    }

    private func take(_ bytes: UnsafeRawBufferPointer) -> Bool {
        if let channel {
            channel.add(bytes)
            return true
        }
        let announced = response.body.isEmpty ? Int(clamping: curl_response_length(handle.pointer)) : 0
        guard max(announced, response.body.count + bytes.count) <= limits.maximumBody else {
            refusal = .bodyTooLarge(limit: limits.maximumBody)
            return false
        }
        if announced > 0 { response.body.reserveCapacity(announced) }
        response.body.append(bytes.bindMemory(to: UInt8.self))
        return true
    }
}
