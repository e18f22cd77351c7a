import Endpoints
import Essentials
import JSON
import ModuleKit
import Platform
import Text

/// One exchange of a HAR file.
struct RecordedEntry: Sendable {
    let method: Request.Method
    let url: URL
    private let status: Int
    private let json: JSON

    /// `nil` for one that has no answer to give.
    init?(_ json: JSON) {
        // A browser notes a blocked request with status 0, and may leave the body out of a 304.
        guard let url = json["request"]["url"].url, let status = json["response"]["status"].int, status >= 200 else {
            return nil
        }
        self.url = url
        self.status = status
        self.json = json
        method = Request.Method(json["request"]["method"].text ?? "GET")
        guard status != 304 || !content["text"].isEmpty || !content["_file"].isEmpty else { return nil }
    }

    var postedText: String? { json["request"]["postData"]["text"].scalar }

    /// Whether it was asked with this value of a filter; `nil` if only a `$NAME` was recorded, which matches any.
    func wasAsked(with filter: Credential) -> Bool? {
        if let hash = json["request"]["_filters"][filter.field.name].text {
            return SaltedHash(text: hash).matches(filter.secret.value)
        }
        return url.queryItems[filter.field.name].flatMap { $0.hasPrefix("$") ? nil : $0 == filter.secret.value }
    }

    /// Whether there was a body, which the recording did not keep.
    var lacksBody: Bool {
        let isKept = !content["text"].isEmpty || content.member("_json") != nil || !content["_file"].isEmpty
        return !isKept && (200..<300).contains(status) && status != 204 && method != .head
            && content["size"].int ?? 0 != 0
    }

    private var content: JSON { json["response"]["content"] }

    func response(askedAt address: URL, folder: File?) throws -> Response {
        guard !lacksBody else {
            throw TransportError(
                .unusable, "the recording has this request, but not its answer's body; export it again with content")
        }
        var response = Response(
            status: status == 304 ? 200 : status, headers: Self.headers(json["response"]),
            url: json["response"]["_url"].url ?? address)
        response.isPartial = json["response"]["_partial"].bool == true
        if response.headers["Content-Type"] == nil { response.headers["Content-Type"] = content["mimeType"].text }
        if let name = content["_file"].text {
            response.body = try Self.body(inFileNamed: name, beside: folder)
        } else if let unpacked = unpackedChunks(of: response) {
            response.body = unpacked
        } else if content["encoding"].text == "base64" {
            response.body =
                Data(base64Encoded: content["text"].scalar ?? "", options: .ignoreUnknownCharacters) ?? Data()
        } else {
            // `_json` is our own field, which lets a sample be written as JSON instead of a string of it.
            response.body = content.member("_json")?.data ?? Data((content["text"].scalar ?? "").utf8)
            // The text is in UTF-8 now, whichever charset it came in.
            response.headers["Content-Type"] = response.mediaType
        }
        // A browser's export has the keys that it sent.
        var sent = Request(url: url, headers: Self.headers(json["request"]))
        sent.extractInlineCredentials()
        response.body =
            Scrubber(sent.credentials.filter { !$0.secret.value.contains("$") }).scrub(body: response.body)
            ?? response.body
        return response
    }

    /// Polly keeps a compressed body as a list of chunks, in hex or in Base64.
    private func unpackedChunks(of response: Response) -> Data? {
        guard response.headers["Content-Encoding"] != nil, let text = content["text"].text, text.hasPrefix("[\""),
            let chunks = try? JSON(parsing: text)
        else { return nil }
        let packed = chunks.elements.compactMap(\.text).flatMap { chunk -> [UInt8] in
            guard content["encoding"].text != "base64" else { return Array(Data(base64Encoded: chunk) ?? Data()) }
            let digits = chunk.utf8.compactMap(\.hexValue)
            return stride(from: 1, to: digits.count, by: 2).map { digits[$0 - 1] << 4 | digits[$0] }
        }
        return Gzip.starts(Data(packed)) ? try? Gzip.unpack(Data(packed), limit: 1 << 30) : nil
    }

    /// Playwright keeps bodies beside the recording. A recording from someone else must not reach any other file.
    private static func body(inFileNamed name: String, beside folder: File?) throws -> Data {
        guard let folder = folder?.resolvingLinks, case let file = (folder / name).resolvingLinks,
            file.path.hasPrefix(folder.path + "/"), !name.split(separator: "/").contains(where: { $0.hasPrefix(".") }),
            let data = try? file.data()
        else { throw TransportError(.unusable, "the recording keeps this body in \(name), which is not beside it") }
        return data
    }

    private static func headers(_ message: JSON) -> Headers {
        Headers(
            message["headers"].elements.map {
                Headers.Field(name: $0["name"].scalar ?? "", value: $0["value"].scalar ?? "")
            })
    }
}
