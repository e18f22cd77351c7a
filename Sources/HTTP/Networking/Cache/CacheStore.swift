import Endpoints
import Essentials
import Platform

/// Responses on disk. A file is a line with the format's version and a checksum, a line of JSON, and the body.
///
/// An entry is named by a hash of its origin and path, and one of its whole address, headers and key. The file `size`
/// holds the running total in bytes. Files are put in place by renaming, so several processes can share the folder.
struct CacheStore: Sendable {
    struct Entry {
        var response: Response
        let received: Date
    }

    private struct Head: Codable {
        let received: Date
        let headers: [[String]]
        /// Present only if a key was taken out of the body.
        var scrubbed: Bool?
    }

    private static let version: String = "apish-cache 1"

    let folder: File
    /// Keeps the answers of a profile or a socket apart.
    var scope: String?
    /// In bytes. When it is passed, the entries used longest ago go, down to three quarters.
    var capacity: Int = 256 << 20

    func entry(for request: Request) -> Entry? {
        let file = file(for: request)
        guard file.exists, let data = try? Data(contentsOf: file.url) else { return nil }
        let parts = data.split(separator: 0x0A, maxSplits: 2, omittingEmptySubsequences: false)
        guard parts.count == 3, parts[0].elementsEqual(Self.seal(head: parts[1], body: parts[2]).utf8),
            let head = try? JSONDecoder().decode(Head.self, from: parts[1]),
            !isStale(request.url, received: head.received)
        else { return nil }
        file.touch()
        let headers = Headers(head.headers.map { Headers.Field(name: $0.first ?? "", value: $0.last ?? "") })
        var response = Response(headers: headers, body: parts[2], url: request.url)
        response.wasScrubbed = head.scrubbed == true
        return Entry(response: response, received: head.received)
    }

    func save(_ entry: Entry, for request: Request) {
        let file = file(for: request)
        let body = entry.response.body
        let headers = entry.response.headers.withoutCookies.fields.map { [$0.name, $0.value] }
        guard body.count <= capacity / 4,
            let head = try? JSONEncoder().encode(
                Head(received: entry.received, headers: headers, scrubbed: entry.response.wasScrubbed ? true : nil))
        else { return }
        try? folder.createFolder()
        try? file.replace(isPrivate: true, durably: false) { sink in
            try sink.line(Self.seal(head: head, body: body))
            try sink.write(head + [0x0A])
            try sink.write(body)
        }
        try? account(for: file)
    }

    func removeEntry(for request: Request) {
        if folder.exists { try? file(for: request).remove() }
    }

    /// A write makes what was read from its address stale, under every key (RFC 9111 §4.4).
    ///
    /// Finding those entries would take a listing of the whole folder, so it leaves a mark with the time instead. A stale
    /// entry is never used again, and so is cleared away before its mark is.
    func markStale(_ url: URL, at now: Date) {
        guard folder.exists else { return }
        let mark = staleMark(for: url)
        try? mark.replace(isPrivate: true, durably: false) { $0.write(String(now.timeIntervalSince1970)) }
        try? account(for: mark)
    }

    private func isStale(_ url: URL, received: Date) -> Bool {
        guard let mark = try? staleMark(for: url).data() else { return false }
        return Double(String(decoding: mark, as: UTF8.self)).map { received.timeIntervalSince1970 <= $0 } ?? true
    }

    private func staleMark(for url: URL) -> File { folder / (Self.name(for: url) + "-stale") }

    /// Keeps a running total, so that the folder is listed only when it may be full.
    private func account(for added: File) throws {
        let counter = folder / "size"
        try counter.whileLocked { descriptor in
            let known = Int32(String(decoding: try descriptor.readAll(), as: UTF8.self)).map { max(Int($0), 0) }
            // With no total to go by, the folder counts as full, and so is measured.
            var total = (known ?? capacity) + Self.footprint(of: added)
            if total > capacity {
                let files = folder.children.filter { $0 != counter }.map {
                    (file: $0, used: $0.modified ?? .distantPast)
                }
                total = files.reduce(0) { $0 + Self.footprint(of: $1.file) }
                for (file, _) in files.sorted(by: { $0.used < $1.used }) where total > capacity / 4 * 3 {
                    total -= Self.footprint(of: file)
                    try? file.remove()
                }
            }
            try descriptor.replaceContent(with: Array(String(total).utf8))
        }
    }

    /// A file takes at least a block of the disk.
    private static func footprint(of file: File) -> Int { max(file.size ?? 0, 4096) }

    /// Every header and key is in the name, which keeps keys apart and satisfies any `Vary`.
    private func file(for request: Request) -> File {
        let wire = request.authorized()
        let variant =
            ([wire.url.absoluteString] + wire.headers.fields.map(Self.line)
            + [scope].compactMap(\.self)).joined(
                separator: "\n")
        return folder / (Self.name(for: request.url) + "-" + Digest.sha256(variant.utf8).prefix(32))
    }

    /// Our own `User-Agent` counts as that of the first release, so that an upgrade keeps the cache.
    private static func line(for field: Headers.Field) -> String {
        let isOurs = field.name == "User-Agent" && field.value.hasPrefix("apish/")
        return "\(field.name): " + (isOurs ? "apish/1.0.0" + field.value.drop { $0 != " " } : field.value)
    }

    private static func name(for url: URL) -> String {
        String(Digest.sha256((url.origin + url.path()).utf8).prefix(16))
    }

    /// A file's first line, by which a damaged or foreign file is known.
    private static func seal(head: Data, body: Data) -> String {
        "\(version) \(Digest.checksum(head)) \(Digest.checksum(body))"
    }
}
