import CCurl
import Endpoints
import Essentials
import Failures
import Networking

/// One request on its easy handle. It lives on the multi handle's thread, and leaves that handle when it is released.
final class Transfer {
    let easy: UnsafeMutableRawPointer? = curl_easy_init()
    let limits: TransferLimits
    private let multi: UnsafeMutableRawPointer?
    private let continuation: CheckedContinuation<Response, any Error>
    private let errorText: UnsafeMutablePointer<CChar> = .allocate(capacity: Int(CURL_ERROR_SIZE))
    private var headerList: UnsafeMutablePointer<curl_slist>?
    private var response: Response = .init()
    private var isTooLarge: Bool = false
    private var bytesMoved: curl_off_t = 0
    private var lastActivity: ContinuousClock.Instant = .now

    /// The seconds that the server may still stay silent. libcurl's own check counts whole seconds only.
    var patienceLeft: TimeInterval { limits.timeout - lastActivity.duration(to: .now) / .seconds(1) }

    init(
        _ request: Request, limits: TransferLimits, in multi: UnsafeMutableRawPointer?,
        continuation: CheckedContinuation<Response, any Error>
    ) {
        self.limits = limits
        self.multi = multi
        self.continuation = continuation
        errorText.initialize(to: 0)
        curl_set_pointer(easy, CURLOPT_ERRORBUFFER, errorText)
        curl_set_text(easy, CURLOPT_URL, request.url.absoluteString)
        curl_set_text(easy, CURLOPT_ACCEPT_ENCODING, "")
        curl_set_number(easy, CURLOPT_BUFFERSIZE, 100 << 10)
        for option in [CURLOPT_NOSIGNAL, CURLOPT_PATH_AS_IS, CURLOPT_SUPPRESS_CONNECT_HEADERS] {
            curl_set_number(easy, option, 1)
        }
        // The curl command reads these variables; the library does not.
        if let bundle = getenv("CURL_CA_BUNDLE") ?? getenv("SSL_CERT_FILE") {
            curl_set_text(easy, CURLOPT_CAINFO, bundle)
        }
        setMethodAndBody(of: request)
        setHeaders(of: request)
        setCallbacks()
        curl_multi_add_handle(multi, easy)
    }

    deinit {
        curl_multi_remove_handle(multi, easy)
        curl_easy_cleanup(easy)
        curl_slist_free_all(headerList)
        errorText.deallocate()
    }

    func abandon(_ error: any Error) { continuation.resume(throwing: error) }

    func finish(_ code: CURLcode) {
        guard code == CURLE_OK else { return abandon(failure(code)) }
        response.status = curl_response_status(easy)
        continuation.resume(returning: exchange(&response, with: Response()))
    }

    private func failure(_ code: CURLcode) -> TransportError {
        let detail = errorText.pointee == 0 ? String(cString: curl_easy_strerror(code)) : String(cString: errorText)
        switch code {
        case _ where isTooLarge: return .bodyTooLarge(limit: limits.maximumBody)
        case CURLE_PARTIAL_FILE: return TransportError(.passing, "the body was cut short (\(detail))")
        case CURLE_COULDNT_CONNECT, CURLE_GOT_NOTHING, CURLE_SEND_ERROR, CURLE_RECV_ERROR, CURLE_HTTP2,
            CURLE_HTTP2_STREAM:
            return TransportError(.passing, detail)
        default: return TransportError(.unusable, detail)
        }
    }

    private func setMethodAndBody(of request: Request) {
        curl_set_text(easy, CURLOPT_CUSTOMREQUEST, request.method.description)
        curl_set_number(easy, CURLOPT_NOBODY, request.method == .head ? 1 : 0)
        // When a reused connection turns out to be dead, libcurl silently sends the request again.
        curl_set_number(easy, CURLOPT_FRESH_CONNECT, request.isRead ? 0 : 1)
        guard let body = request.body ?? ([.post, .put, .patch].contains(request.method) ? Data() : nil) else { return }
        curl_set_number(easy, CURLOPT_POSTFIELDSIZE, body.count)
        (body + [0]).withUnsafeBytes { curl_set_pointer(easy, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
    }

    private func setHeaders(of request: Request) {
        // To libcurl, `Name:` means "do not add your own", and `Name;` is an empty value.
        let unwanted = ["Expect", "Content-Type"].filter { request.headers[$0] == nil }.map { $0 + ":" }
        for line in request.headers.fields.map({ $0.value.isEmpty ? $0.name + ";" : "\($0.name): \($0.value)" })
            + unwanted
        {
            headerList = curl_slist_append(headerList, line)
        }
        curl_set_pointer(easy, CURLOPT_HTTPHEADER, headerList)
    }

    private func setCallbacks() {
        for option in [CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_XFERINFODATA] {
            curl_set_pointer(easy, option, Unmanaged.passUnretained(self).toOpaque())
        }
        curl_set_writer(easy, CURLOPT_HEADERFUNCTION) { start, _, count, context in
            Transfer.from(context)?.receiveHeader(UnsafeRawBufferPointer(start: start, count: count)) == true
                ? count : 0
        }
        curl_set_writer(easy, CURLOPT_WRITEFUNCTION) { start, _, count, context in
            Transfer.from(context)?.receiveBody(UnsafeRawBufferPointer(start: start, count: count)) == true ? count : 0
        }
        curl_set_number(easy, CURLOPT_NOPROGRESS, 0)
        curl_set_progress(easy) { context, _, received, _, sent in
            Transfer.from(context)?.noteProgress(received + sent)
            return 0
        }
    }

    private static func from(_ context: UnsafeMutableRawPointer?) -> Transfer? {
        context.map { Unmanaged<Transfer>.fromOpaque($0).takeUnretainedValue() }
    }

    private func noteProgress(_ total: curl_off_t) {
        if total != bytesMoved {
            bytesMoved = total
            lastActivity = .now
        }
    }

    private func receiveHeader(_ line: UnsafeRawBufferPointer) -> Bool {
        lastActivity = .now
        if line.starts(with: "HTTP/".utf8) {
            // What came before belonged to an interim response.
            response.headers = [:]
        } else if let colon = line.firstIndex(of: UInt8(ascii: ":")) {
            var value = line[(colon + 1)...].drop { $0 <= 0x20 }
            while let last = value.last, last <= 0x20 { value.removeLast() }
            let name = String(decoding: line[..<colon], as: UTF8.self)
            response.headers.fields.append(Headers.Field(name: name, value: String(decoding: value, as: UTF8.self)))
        }
        // Older versions of libcurl take headers without end.
        return response.headers.fields.count <= 1000
    }

    private func receiveBody(_ bytes: UnsafeRawBufferPointer) -> Bool {
        let announced = response.body.isEmpty ? Int(clamping: curl_response_length(easy)) : 0
        isTooLarge = max(announced, response.body.count + bytes.count) > limits.maximumBody
        guard !isTooLarge else { return false }
        if announced > 0 { response.body.reserveCapacity(announced) }
        response.body.append(bytes.bindMemory(to: UInt8.self))
        return true
    }
}
