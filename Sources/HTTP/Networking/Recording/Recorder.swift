import Endpoints
import Essentials
import Failures
import JSON
import Platform
import Synchronization

/// Writes exchanges to a HAR 1.2 file as they happen. The file takes its place when the recorder finishes.
///
/// It adds three fields. On a response, `_url` is the address that answered after a redirect, and `_partial` marks the start
/// of a stream. On a request, `_filters` has `SALT:SHA-256` for each filter that is named like a key.
package final class Recorder: Sendable {
    private let writer: AtomicFileWriter
    private let replacesAFile: Bool
    private let state: Mutex<(count: Int, failure: FileError?)> = .init((0, nil))

    package init(file: File, programVersion: String) throws {
        replacesAFile = file.exists
        writer = try AtomicFileWriter(for: file)
        let creator: JSON = ["name": "apish", "version": JSON(programVersion)]
        try writer.descriptor.write(Array(#"{"log": {"version": "1.2", "creator": \#(creator), "entries": ["#.utf8))
    }

    package func finish() throws {
        if let failure = state.withLock(\.failure) { throw failure }
        // A slip that sent nothing should not cost an earlier recording.
        guard state.withLock(\.count) > 0 || !replacesAFile else { return }
        try writer.descriptor.write(Array("\n]}}\n".utf8))
        try writer.commit()
    }

    func add(_ request: Request, _ response: Response, started: String, milliseconds: Int) {
        let entry: JSON = [
            "startedDateTime": JSON(started), "time": JSON(milliseconds), "request": Self.json(of: request),
            "response": Self.json(of: response, askedAt: request.url), "cache": [:],
            "timings": ["send": JSON(0), "wait": JSON(milliseconds), "receive": JSON(0)],
        ]
        state.withLock { state in
            var bytes = Array((state.count == 0 ? "\n  " : ",\n  ").utf8)
            entry.write(to: &bytes, indentation: 1)
            state.count += 1
            do throws(FileError) { try writer.descriptor.write(bytes) } catch { state.failure = error }
        }
    }

    private static func json(of request: Request) -> JSON {
        let query = request.url.queryItems.items.map { Headers.Field(name: $0.name, value: $0.value ?? "") }
        var members: [(key: String, value: JSON)] = [
            ("method", JSON("\(request.method)")), ("url", JSON(request.printableURL)),
            ("queryString", json(of: query + request.credentials.filter(\.isInQuery).map(\.field))),
        ]
        members += common(request.printableHeaders, bodySize: request.parts.isEmpty ? request.body?.count ?? 0 : -1)
        let filters = request.credentials.filter(\.mayBeFilter).map {
            ($0.field.name, JSON(SaltedHash(of: $0.secret.value).text))
        }
        if !filters.isEmpty { members.append(("_filters", JSON(object: filters))) }
        if let body = request.withBodySecretsHidden().request.bodyText() {
            let text = Scrubber(request.credentials).scrub(body)
            members.append(("postData", ["mimeType": JSON(request.headers["Content-Type"] ?? ""), "text": JSON(text)]))
        }
        return JSON(object: members)
    }

    private static func json(of response: Response, askedAt url: URL) -> JSON {
        let text = [nil, "utf-8"].contains(response.charset) ? String(validating: response.body, as: UTF8.self) : nil
        var content: [(key: String, value: JSON)] = [
            ("size", JSON(response.body.count)), ("mimeType", JSON(response.headers["Content-Type"] ?? "")),
            ("text", JSON(text ?? response.body.base64EncodedString())),
        ]
        if text == nil { content.append(("encoding", "base64")) }
        var members: [(key: String, value: JSON)] = [
            ("status", JSON(response.status)), ("statusText", ""), ("redirectURL", ""),
            ("content", JSON(object: content)),
        ]
        // Relative links in a redirected answer need the address that gave it.
        if let answered = response.url, answered != url { members.append(("_url", JSON(answered.absoluteString))) }
        if response.isPartial { members.append(("_partial", JSON(true))) }
        // The size as it was received, or -1 where that is not known.
        let isCompressed = response.headers["Content-Encoding"] != nil
        let size = isCompressed ? response.headers["Content-Length"].flatMap { Int($0) } ?? -1 : response.body.count
        return JSON(object: members + common(response.headers.withoutCookies, bodySize: size))
    }

    private static func common(_ headers: Headers, bodySize: Int) -> [(key: String, value: JSON)] {
        [
            ("httpVersion", "HTTP/1.1"), ("cookies", JSON(array: [])), ("headers", json(of: headers.fields)),
            ("headersSize", JSON(-1)), ("bodySize", JSON(bodySize)),
        ]
    }

    private static func json(of fields: [Headers.Field]) -> JSON {
        JSON(array: fields.map { ["name": JSON($0.name), "value": JSON($0.value)] })
    }
}
