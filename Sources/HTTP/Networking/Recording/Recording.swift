import Endpoints
import Essentials
import JSON
import ModuleKit
import Platform
import Synchronization

/// The exchanges of a HAR file, whether apish, a browser or Playwright wrote it.
package final class Recording: Sendable {
    package struct NotHAR: Error, CustomStringConvertible {
        package let description: String = "it has no `log.entries`, so it is no HAR file"
    }

    /// What makes two requests the same in a replay.
    private struct Question: Hashable {
        let origin: String
        let target: String
        let body: String
        /// The filters whose values the recording knows.
        let filters: [Credential]
    }

    /// The entries that fit a request which has been made, and how many of them have been given.
    private struct Answers {
        let entries: [RecordedEntry]
        /// The keys in the query with which it was first made.
        let firstKeys: [Credential]
        var given: Int = 0

        mutating func next() -> RecordedEntry? {
            defer { given += 1 }
            return given < entries.count ? entries[given] : entries.last
        }

        /// A key that had another value the first time, and so is more likely a filter.
        func changedKey(among keys: [Credential]) -> Credential? {
            keys.first { key in firstKeys.contains { $0.place == key.place && $0.secret.value != key.secret.value } }
        }
    }

    private let started: String?
    /// Release 1.0 did not name the first page of a list, as every later one does.
    private let leavesFirstPageUnnamed: Bool
    /// Where the bodies are that the entries keep in files of their own.
    private let folder: File?
    /// By method, path and query.
    private let entries: [String: [RecordedEntry]]
    private let answers: Mutex<[Question: Answers]> = .init([:])

    package init(har: JSON, in folder: File? = nil) throws {
        let list = har["log"]["entries"]
        guard list.kind == .array else { throw NotHAR() }
        self.folder = folder
        let creator = har["log"]["creator"]
        leavesFirstPageUnnamed = creator["name"].text == "apish" && creator["version"].text == "1.0.0"
        started = list[0]["startedDateTime"].text
        entries = Dictionary(grouping: list.elements.compactMap(RecordedEntry.init)) {
            Self.target($0.method, $0.url, ignoring: [])
        }
    }

    package var start: Date? { started.flatMap { Date(timestamp: $0, zone: .utc) } }

    /// The day on which it was made: as written there, or the local one where only UTC is given.
    package func day(in zone: Zone) -> Day? {
        guard let started, let moment = Date(timestamp: started, zone: zone) else { return nil }
        return started.hasSuffix("Z") ? Day(containing: moment, zone: zone) : Day(spelt: String(started.prefix(10)))
    }

    func response(to request: Request, acceptsAnyOrigin: Bool, report: (NetworkEvent) -> Void) throws -> Response? {
        for spelling in [request] + olderSpellings(of: request) {
            if let response = try nextResponse(to: spelling, acceptsAnyOrigin: acceptsAnyOrigin, report: report) {
                return response
            }
        }
        return nil
    }

    /// The request without each item that may be a first page's number or offset.
    private func olderSpellings(of request: Request) -> [Request] {
        guard leavesFirstPageUnnamed else { return [] }
        return request.url.queryItems.items.filter { $0.value == "0" || $0.value == "1" }.map { item in
            var older = request
            older.url = request.url.removingQueryItems { $0 == item.name }
            return older
        }
    }

    /// A request that was recorded several times gets those answers in turn, and then the last again.
    private func nextResponse(to request: Request, acceptsAnyOrigin: Bool, report: (NetworkEvent) -> Void) throws
        -> Response?
    {
        let keys = request.credentials.filter(\.isInQuery)
        let target = Self.target(request.method, request.url, ignoring: keys.map(\.field.name))
        let recorded = entries[target] ?? []
        // Some recordings, such as a browser's, have a body's password as it was sent.
        let bodies = [request, request.withBodySecretsHidden().request].map {
            Scrubber(request.credentials).scrub($0.bodyText() ?? "")
        }
        let question = Question(
            origin: request.url.origin, target: target,
            body: bodies[0] == bodies[1] || recorded.contains { $0.postedText == bodies[0] } ? bodies[0] : bodies[1],
            filters: keys.filter { key in key.mayBeFilter && recorded.contains { $0.wasAsked(with: key) != nil } })
        let (entry, changedKey) = answers.withLock { answers in
            var own =
                answers[question]
                ?? Answers(entries: entries(for: question, acceptsAnyOrigin: acceptsAnyOrigin), firstKeys: keys)
            defer { answers[question] = own }
            return (own.next(), own.changedKey(among: keys))
        }
        if let changedKey { report(.replayedByTurn(key: changedKey.field.name)) }
        return try entry?.response(askedAt: request.url, folder: folder)
    }

    private func entries(for question: Question, acceptsAnyOrigin: Bool) -> [RecordedEntry] {
        let alike = (entries[question.target] ?? []).filter { entry in
            let hasSameBody = entry.postedText.map { $0 == question.body } ?? true
            return hasSameBody && question.filters.allSatisfy { entry.wasAsked(with: $0) != false }
        }
        let exact = alike.filter { $0.url.origin == question.origin }
        let fitting = exact.isEmpty && acceptsAnyOrigin ? alike : exact
        // A try that broke off may stand before the whole answer.
        return fitting.allSatisfy(\.lacksBody) ? fitting : fitting.filter { !$0.lacksBody }
    }

    /// Keys and the order of the query do not count.
    private static func target(_ method: Request.Method, _ url: URL, ignoring keyNames: [String]) -> String {
        let items = url.queryItems.items.filter { item in
            let value = item.value ?? ""
            let isPlaceholder = value.hasPrefix("$") && value == value.uppercased() && value.contains("_")
            return !item.name.namesASecret && !keyNames.contains(item.name) && !isPlaceholder
        }
        let path = url.path(percentEncoded: true).percentDecoded ?? ""
        return "\(method) \(path.isEmpty ? "/" : path)?" + Query(items.sorted { $0.name < $1.name }).encoded
    }
}
