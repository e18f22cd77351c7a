extension Request {
    /// When a successful response is handed over before its body has come.
    package enum Delivery: Hashable, Sendable {
        case whole
        /// If it has one of these media types, and is neither short nor, by one of these headers, a page of a list.
        case live(mediaTypes: [String], pagingHeaders: [String])
        case download

        package func streams(_ head: Response) -> Bool {
            guard head.isSuccess else { return false }
            guard case .live(let mediaTypes, let pagingHeaders) = self else { return self == .download }
            let isShort = head.headers["Content-Length"].flatMap { Int($0) }.map { $0 < 1 << 20 } == true
            return !isShort && mediaTypes.contains(head.mediaType ?? "")
                && pagingHeaders.allSatisfy { head.headers[$0] == nil }
        }
    }

    /// One part of a multipart body (RFC 7578).
    package struct Part: Hashable, Sendable {
        package enum Content: Hashable, Sendable {
            case text(String)
            case json(String)
            /// It is read as it is sent, so its size does not matter.
            case file(path: String)
        }

        package let name: String
        package let content: Content
        /// Its media type, where that was said outright.
        package var statedType: String?

        package init(name: String, content: Content) {
            self.name = name
            self.content = content
        }
    }

    /// The start of what is sent, as text. For parts it names each file, without reading it.
    package func bodyText(limit: Int = .max) -> String? {
        guard !parts.isEmpty else { return body.map { String(decoding: $0.prefix(limit), as: UTF8.self) } }
        let words = parts.map { part in
            switch part.content {
            case .text(let text), .json(let text): "\(part.name)=\(text)"
            case .file(let path): "\(part.name)@\(path.split(separator: "/").last ?? "")"
            }
        }
        return words.joined(separator: "\n")
    }
}
