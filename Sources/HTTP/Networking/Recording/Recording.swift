import Endpoints
import Essentials
import JSON
import ModuleKit
import Synchronization

/// The exchanges of a HAR file, whether apish or a browser wrote it.
package final class Recording: Sendable {
    package struct NotHAR: Error, CustomStringConvertible {
        package let description: String = "it has no `log.entries`, so it is no HAR file"
    }

    private struct Entry {
        let origin: String
        let json: JSON
    }

    private let started: String?
    /// By method, path and query.
    private let entries: [String: [Entry]]
    private let timesAsked: Mutex<[String: Int]> = .init([:])

    package init(har: JSON) throws {
        guard case let list = har["log"]["entries"], list.kind == .array else { throw NotHAR() }
        started = list[0]["startedDateTime"].text
        entries = list.elements.reduce(into: [:]) { entries, json in
            // A browser notes a blocked request with status 0, and may leave the body out of a 304.
            let status = json["response"]["status"].int ?? 0
            let content = json["response"]["content"]
            guard let url = json["request"]["url"].url, status >= 200, status != 304 || !content["text"].isEmpty else {
                return
            }
            let key = Self.key(Request.Method(json["request"]["method"].text ?? "GET"), url, ignoring: [])
            entries[key, default: []].append(Entry(origin: url.origin, json: json))
        }
    }

    /// The day on which it was made: as written there, or the local one where only UTC is given.
    package func day(in zone: Zone) -> Day? {
        guard let started, let moment = Date(timestamp: started, zone: zone) else { return nil }
        return started.hasSuffix("Z") ? Day(containing: moment, zone: zone) : Day(spelt: String(started.prefix(10)))
    }

    /// A request that was recorded several times gets those answers in turn, and then the last again.
    func response(to request: Request, acceptsAnyOrigin: Bool) -> Response? {
        let key = Self.key(
            request.method, request.url, ignoring: request.credentials.filter(\.isInQuery).map(\.field.name))
        let body = Scrubber(request.credentials).scrub(String(decoding: request.body ?? Data(), as: UTF8.self))
        let alike = (entries[key] ?? []).filter { $0.json["request"]["postData"]["text"].scalar ?? body == body }
        let exact = alike.filter { $0.origin == request.url.origin }
        let matches = exact.isEmpty && acceptsAnyOrigin ? alike : exact
        let turn = timesAsked.withLock { counts in
            defer { counts[request.url.origin + key + body, default: 0] += 1 }
            return counts[request.url.origin + key + body] ?? 0
        }
        return (matches.dropFirst(turn).first ?? matches.last).map { Self.response(in: $0.json, to: request) }
    }

    /// Keys and the order of the query do not count.
    private static func key(_ method: Request.Method, _ url: URL, ignoring keyNames: [String]) -> String {
        let items = url.queryItems.items.filter { item in
            let isPlaceholder =
                item.value?.hasPrefix("$") == true
                && item.value?.dropFirst() == item.value?.dropFirst().uppercased()[...]
                && item.value?.contains("_") == true
            return !item.name.namesASecret && !keyNames.contains(item.name) && !isPlaceholder
        }
        let path = url.path(percentEncoded: true).percentDecoded ?? ""
        return "\(method) \(path.isEmpty ? "/" : path)?" + Query(items.sorted { $0.name < $1.name }).encoded
    }

    private static func response(in entry: JSON, to request: Request) -> Response {
        let json = entry["response"]
        let content = entry["response"]["content"]
        let fields = json["headers"].elements.map {
            Headers.Field(name: $0["name"].scalar ?? "", value: $0["value"].scalar ?? "")
        }
        var response = Response(
            status: json["status"].int ?? 200, headers: Headers(fields), url: json["_url"].url ?? request.url)
        if response.status == 304 { response.status = 200 }
        if content["encoding"].text == "base64" {
            response.body =
                Data(base64Encoded: content["text"].scalar ?? "", options: .ignoreUnknownCharacters) ?? Data()
        } else {
            // `_json` is our own field, which lets a sample be written as JSON instead of a string of it.
            response.body = content.member("_json")?.data ?? Data((content["text"].scalar ?? "").utf8)
            // The text is in UTF-8 now, whichever charset it came in.
            response.headers["Content-Type"] = response.mediaType
        }
        // A browser's export has the keys that it sent.
        var sent = Request(url: entry["request"]["url"].url ?? request.url)
        sent.headers.fields = entry["request"]["headers"].elements.map {
            Headers.Field(name: $0["name"].scalar ?? "", value: $0["value"].scalar ?? "")
        }
        sent.extractInlineCredentials()
        response.body = Scrubber(sent.credentials.filter { !$0.secret.value.contains("$") }).scrub(response.body)
        return response
    }
}
