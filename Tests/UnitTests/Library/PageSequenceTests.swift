import Endpoints
import Foundation
import GitHub
import Gurunavi
import HotPepper
import JSON
import ModuleKit
import NYT
import Registry
import Rows
import Synchronization
import Testing

/// Answers from a function, and sends nothing anywhere. Every body is made up.
private final class MadeUpAPI: Transport {
    private let log = Mutex<[Request]>([])
    private let answer: @Sendable (Query) throws -> Response

    init(_ answer: @escaping @Sendable (Query) throws -> Response) { self.answer = answer }

    var requests: [Request] { log.withLock(\.self) }

    func send(_ request: Request) async throws -> Response {
        log.withLock { $0.append(request) }
        return try answer(Query(encoded: request.url.query() ?? ""))
    }

    /// The ids of a list's rows, and the error that ended it.
    func read<Row>(_ list: PagedList<Row>) async -> (ids: [Int], error: (any Error)?) {
        var ids: [Int] = []
        do {
            for try await row in rows(of: list) { ids.append(row.json["id"].int ?? -1) }
            return (ids, nil)
        } catch {
            return (ids, error)
        }
    }
}

private func rows(_ ids: some Sequence<Int>) -> JSON { JSON(array: ids.map { ["id": JSON($0)] }) }

private func reply(_ body: JSON, next: String? = nil) -> Response {
    Response(headers: next.map { ["Link": "<\($0)>; rel=\"next\""] } ?? [:], body: body.data)
}

extension Query {
    fileprivate func number(_ name: String, else usual: Int = 1) -> Int { self[name].flatMap { Int($0) } ?? usual }
}

@Suite struct PageSequenceTests {
    private static let api = GitHub.service(base: URL(literal: "https://example.com"), token: Secret("made-up"))
    private let followers = GitHub.listFollowers(of: "mira", on: api)
    private let tags = PagedList(Paging(.page("page", first: 1), usualSize: 2)) { query in
        Endpoint(api.request(.get, "/tags", query: query)) { json, _ in Page(json.elements.map(Record.init)) }
    }
    /// Three linked pages of two rows.
    private let linked = MadeUpAPI { query in
        let page = query.number("page")
        return reply(rows([page * 2 - 1, page * 2]), next: page < 3 ? "?page=\(page + 1)" : nil)
    }

    @MainActor @Test func followsLinksToTheEndAndCanStartAgain() async throws {
        let pages = linked.pages(of: followers)
        for _ in 1...2 {
            var ids: [[Int?]] = []
            for try await page in pages { ids.append(page.rows.map(\.id)) }
            #expect(ids == [[1, 2], [3, 4], [5, 6]])
        }
        #expect(
            linked.requests.prefix(4).map { $0.url.query() } == ["per_page=100", "page=2", "page=3", "per_page=100"])
    }

    @Test(arguments: [(0, 0), (2, 1), (3, 2)]) func fetchesNoPageBeforeItIsNeeded(wanted: Int, sent: Int) async throws {
        #expect(try await linked.rows(of: followers).prefix(wanted).reduce(0) { count, _ in count + 1 } == wanted)
        #expect(linked.requests.count == sent)
    }

    @Test(arguments: [1, 2]) func cancellingThrowsAndSendsNoMore(afterRow last: Int) async {
        let task = Task {
            for try await user in linked.rows(of: followers) {
                #expect(user.id ?? 0 <= last)
                if user.id == last { withUnsafeCurrentTask { $0?.cancel() } }
            }
        }
        await #expect(throws: CancellationError.self) { try await task.value }
        #expect(linked.requests.count == 1)
    }

    @Test func aFailedPageIsThrownAndEndsTheSequence() async throws {
        let server = MadeUpAPI { $0["page"] == nil ? reply(rows([1]), next: "?page=2") : Response(status: 404) }
        var pages = server.pages(of: followers).makeAsyncIterator()
        #expect(try await pages.next()?.rows.count == 1)
        await #expect(throws: ResponseError.self) { try await pages.next() }
        #expect(try await pages.next() == nil)
        #expect(server.requests.count == 2)
    }

    @Test(arguments: [(404, false), (500, true), (429, true)])
    func onlyARefusalAfterAShortPageIsTheEnd(status: Int, fails: Bool) async {
        let server = MadeUpAPI { $0["page"] == "1" ? reply(rows([1])) : Response(status: status) }
        let (ids, error) = await server.read(tags)
        #expect(ids == [1] && (error is ResponseError) == fails)
    }

    @Test func anEmptyListIsOneEmptyPageAndLaterOnesAreSkipped() async throws {
        for (first, sizes) in [([], [0]), ([1, 2], [2])] {
            let server = MadeUpAPI { reply(rows($0["page"] == "1" ? first : [])) }
            #expect(try await server.pages(of: tags).reduce([]) { $0 + [$1.rows.count] } == sizes)
        }
    }

    @Test func dropsARowThatSlidOntoTheNextPage() async {
        let server = MadeUpAPI { $0["page"] == nil ? reply(rows([1, 2]), next: "?page=2") : reply(rows([2, 3])) }
        let (ids, error) = await server.read(followers)
        #expect(ids == [1, 2, 3] && error == nil)
    }

    @Test func theKeyStaysBehindWhenALinkLeavesItsOrigin() async {
        let server = MadeUpAPI {
            $0["page"] == nil ? reply(rows([1]), next: "https://example.org/?page=2") : reply(rows([2]))
        }
        #expect(await server.read(followers).ids == [1, 2])
        #expect(server.requests.map(\.credentials.count) == [1, 0])
    }

    @Test(arguments: ["?page=2", "ftp://example.com/next"]) func aLinkThatLeadsNowhereIsReported(link: String) async {
        let (ids, error) = await MadeUpAPI { _ in reply(rows([1]), next: link) }.read(followers)
        #expect(ids == [1])
        #expect(error as? IncompleteList == IncompleteList(reason: .noWayOnward, rowCount: 1))
    }

    @Test(arguments: [(1, true, "ran out of time"), (5, false, "at row 1 of 5: the API counts more")])
    func aSearchThatLacksRowsSaysSo(total: Int, ranOut: Bool, words: String) async {
        let body: JSON = ["total_count": JSON(total), "incomplete_results": JSON(ranOut), "items": rows([1])]
        let (ids, error) = await MadeUpAPI { _ in reply(body) }.read(GitHub.listUsers(matching: "m", on: Self.api))
        #expect(ids == [1])
        #expect((error as? IncompleteList)?.description.contains(words) == true)
    }

    @Test(arguments: [0, 25, 30, 1000, 4000]) func articlesComeUpToTheCap(hits: Int) async {
        let server = MadeUpAPI { query in
            let start = query.number("page") * 10
            return reply(["response": ["docs": rows(start..<min(start + 10, hits)), "metadata": ["hits": JSON(hits)]]])
        }
        let (ids, error) = await server.read(NYT.listArticles(matching: "tide", on: Self.api))
        #expect(ids == Array(0..<min(hits, 1000)))
        #expect(server.requests.count == max((ids.count + 9) / 10, 1))
        let capped = IncompleteList(reason: .reachedCap, rowCount: 1000, total: hits)
        #expect(hits > 1000 ? error as? IncompleteList == capped : error == nil)
    }

    @Test func gurunaviStartsAtALaterPageOfItsOwnSize() async {
        let server = MadeUpAPI { query in
            let size = query.number("hit_per_page")
            let start = (query.number("offset_page") - 1) * size
            return reply(["total_hit_count": JSON(7), "rest": rows(start..<min(start + size, 7))])
        }
        let (ids, error) = await server.read(Gurunavi.listShops(pageSize: 2, query: ["offset_page": "2"], on: Self.api))
        #expect(ids == [2, 3, 4, 5, 6] && error == nil)
    }

    @Test(arguments: [0, 1]) func hotPepperPagesByOffsetWhileItsListGrows(growth: Int) async {
        let server = MadeUpAPI { query in
            let start = query.number("start")
            let total = 250 + (start > 1 ? growth : 0)
            let shops = rows(start...min(start + query.number("count") - 1, total))
            return reply(["results": ["results_available": JSON(total), "shop": shops]])
        }
        let (ids, error) = await server.read(HotPepper.listShops(matching: ["麺"], on: Self.api))
        #expect(ids == Array(1...250 + growth) && server.requests.count == 3)
        #expect(error == nil)
    }
}
