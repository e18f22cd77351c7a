import CCurl
import Endpoints
import Essentials
import Networking
import Text

/// A request, spelt out as libcurl's options. It owns what those options point at.
final class EasyHandle {

    let pointer: UnsafeMutableRawPointer? = curl_easy_init()
    private let errorText: UnsafeMutablePointer<CChar> = .allocate(capacity: Int(CURL_ERROR_SIZE))
    private var headerList: UnsafeMutablePointer<curl_slist>?
    private var mime: OpaquePointer?
    /// Set if libcurl refused an option, as a build without Unix sockets does. The request must not go out without it.
    private(set) var refusedOption: CURLcode?
    /// libcurl does not notice a cut in compressed data, so it unpacks only what a typed `Accept-Encoding` has asked for.
    let unpacksGzip: Bool

    init(_ request: Request, connection: ConnectionOptions) {
        unpacksGzip = request.delivery != .download && request.headers["Accept-Encoding"] == nil
        errorText.initialize(to: 0)
        curl_set_pointer(pointer, CURLOPT_ERRORBUFFER, errorText)
        set(CURLOPT_URL, to: request.authorizedAddress)
        // A download is saved as the server has it, even where that calls a .gz file compressed.
        if request.delivery != .download { set(CURLOPT_ACCEPT_ENCODING, to: unpacksGzip ? "gzip" : "") }
        if unpacksGzip { curl_set_number(pointer, CURLOPT_HTTP_CONTENT_DECODING, 0) }
        // A paused stream holds one whole read, unpacked, so its reads stay at the usual 16 KB.
        if request.delivery == .whole || request.delivery == .download {
            curl_set_number(pointer, CURLOPT_BUFFERSIZE, 100 << 10)
        }
        for option in [CURLOPT_NOSIGNAL, CURLOPT_PATH_AS_IS, CURLOPT_SUPPRESS_CONNECT_HEADERS] {
            curl_set_number(pointer, option, 1)
        }
        curl_abandon_lookups(pointer)
        // Waits to learn whether a connection that is being made can carry several requests, as only one with TLS can.
        if request.url.scheme?.lowercased() == "https" { curl_set_number(pointer, CURLOPT_PIPEWAIT, 1) }
        setConnection(connection)
        setMethodAndBody(of: request)
        setHeaders(of: request)
    }

    deinit {
        curl_easy_cleanup(pointer)
        curl_slist_free_all(headerList)
        curl_mime_free(mime)
        errorText.deallocate()
    }

    func reason(for code: CURLcode) -> String {
        errorText.pointee == 0 ? String(cString: curl_easy_strerror(code)) : String(cString: errorText)
    }

    private func set(_ option: CURLoption, to text: String) {
        let code = curl_set_text(pointer, option, text)
        if code != CURLE_OK { refusedOption = refusedOption ?? code }
    }

    private func setConnection(_ connection: ConnectionOptions) {
        // The curl command reads these variables; the library does not. To both, an empty one is unset.
        func variable(_ name: String) -> String? {
            getenv(name).flatMap { $0.pointee == 0 ? nil : String(cString: $0) }
        }
        let paths = [
            (
                CURLOPT_CAINFO,
                connection.certificateAuthority ?? variable("CURL_CA_BUNDLE") ?? variable("SSL_CERT_FILE")
            ),
            (CURLOPT_CAPATH, variable("SSL_CERT_DIR")), (CURLOPT_SSLCERT, connection.clientCertificate),
            (CURLOPT_SSLKEY, connection.clientKey), (CURLOPT_UNIX_SOCKET_PATH, connection.unixSocket),
        ]
        for case (let option, let path?) in paths { set(option, to: path) }
    }

    private func setMethodAndBody(of request: Request) {
        set(CURLOPT_CUSTOMREQUEST, to: request.method.description)
        curl_set_number(pointer, CURLOPT_NOBODY, request.method == .head ? 1 : 0)
        // When a reused connection turns out to be dead, libcurl silently sends the request again.
        curl_set_number(pointer, CURLOPT_FRESH_CONNECT, request.isRead ? 0 : 1)
        guard request.parts.isEmpty else { return setParts(request.parts) }
        guard let body = request.body ?? ([.post, .put, .patch].contains(request.method) ? Data() : nil) else { return }
        curl_set_number(pointer, CURLOPT_POSTFIELDSIZE, body.count)
        (body + [0]).withUnsafeBytes { curl_set_pointer(pointer, CURLOPT_COPYPOSTFIELDS, $0.baseAddress) }
    }

    private func setParts(_ parts: [Request.Part]) {
        mime = curl_mime_init(pointer)
        for part in parts {
            let field = curl_mime_addpart(mime)
            curl_mime_name(field, part.name)
            switch part.content {
            case .file(let path):
                curl_mime_filedata(field, path)
                if let type = Request.Part.mediaType(ofFile: path) { curl_mime_type(field, type) }
            case .text(let text):
                curl_mime_data(field, text, text.utf8.count)
            case .json(let text):
                curl_mime_data(field, text, text.utf8.count)
                curl_mime_type(field, "application/json")
            }
            if let type = part.statedType { curl_mime_type(field, type) }
        }
        curl_set_pointer(pointer, CURLOPT_MIMEPOST, UnsafeRawPointer(mime))
    }

    private func setHeaders(of request: Request) {
        func add(_ line: String) { headerList = curl_slist_append(headerList, line) }
        let headers = request.authorizedHeaders
        // To libcurl, `Name;` is an empty value, and `Name:` means "do not add your own".
        for field in headers.fields {
            add(field.value.isEmpty ? field.name + ";" : "\(field.name): \(field.value)")
        }
        if headers["Expect"] == nil { add("Expect:") }
        if headers["Content-Type"] == nil, request.parts.isEmpty { add("Content-Type:") }
        curl_set_pointer(pointer, CURLOPT_HTTPHEADER, headerList)
    }
}
