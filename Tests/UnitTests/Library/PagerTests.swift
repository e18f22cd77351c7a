import Endpoints
import Failures
import Foundation
import JSON
import ModuleKit
import Support
import Testing

@Suite struct PagerTests {
    /// A made-up server with a list, in one of the usual styles and with the usual flaws.
    struct DrawnServer {
        enum Style: CaseIterable {
            case linkHeader, djangoPages, odata, scim, jsonAPI, hal, spring, relay, slackCursor, stripe
            case declaredPage, declaredOffset, declaredPageWithTotal
        }

        let style: Style
        let size: Int
        var ids: [Int]
        /// From this request on, the list has this many new rows at its start.
        let shift: (request: Int, rows: Int)?
        /// The first row of a page that comes empty, where links or cursors lead past it.
        let emptyAt: Int?
        var requests = 0
        private var hasBeenEmpty = false

        init(_ random: inout SeededGenerator) {
            style = random.pick(Style.allCases)
            size = random.pick([1, 3, 7, 10, 20])
            ids = Array(0..<random.pick([0, 1, 10, 20, 33, 57]))
            shift = random.number(0..<4) == 0 ? (random.number(1..<4), random.number(1..<3)) : nil
            emptyAt = [.linkHeader, .odata].contains(style) && random.number(0..<2) == 0 ? size : nil
        }

        /// The manifest allows larger pages than the server gives.
        var paging: Paging? {
            switch style {
            case .declaredPage, .declaredPageWithTotal:
                Paging(.page("p", first: 1), sizeParameter: "n", largestSize: 25)
            case .declaredOffset: Paging(.offset("at", first: 0), sizeParameter: "n", largestSize: 25)
            default: nil
            }
        }

        mutating func answer(_ query: Query) -> Response {
            if let shift, shift.request == requests { ids = (1...shift.rows).map { -$0 } + ids }
            requests += 1
            func number(_ name: String) -> Int? { query[name].flatMap { Int($0) } }
            let start =
                switch style {
                case .djangoPages, .hal: ((number("page") ?? 1) - 1) * size
                case .declaredPage, .declaredPageWithTotal: ((number("p") ?? 1) - 1) * size
                case .spring: (number("page") ?? 0) * size
                case .scim: (number("startIndex") ?? 1) - 1
                case .stripe: number("starting_after").flatMap(ids.firstIndex).map { $0 + 1 } ?? 0
                default: number("at") ?? number("after") ?? number("cursor") ?? 0
                }
            let isEmpty = start == emptyAt && !exchange(&hasBeenEmpty, with: true)
            let page = isEmpty ? [] : ids.dropFirst(start).prefix(size)
            return respond(rows: page.map { #"{"id":\#($0)}"# }, start: start, hasMore: start + page.count < ids.count)
        }

        private func respond(rows list: [String], start: Int, hasMore: Bool) -> Response {
            let rows = "[\(list.joined(separator: ","))]"
            let end = start + list.count
            let link = "/x?at=\(end)&turn=\(requests)"
            let pageLink = "/x?page=\(start / size + 2)"
            let body =
                switch style {
                case .linkHeader, .declaredPage, .declaredOffset, .declaredPageWithTotal: rows
                case .djangoPages:
                    #"{"count":\#(ids.count),"next":\#(hasMore ? "\"\(pageLink)\"" : "null"),"results":\#(rows)}"#
                case .odata:
                    #"{"value":\#(rows)\#(hasMore ? #","@odata.nextLink":"\#(link)""# : ""),"@odata.count":\#(ids.count)}"#
                case .scim:
                    #"{"schemas":["a"],"totalResults":\#(ids.count),"startIndex":\#(start + 1),"Resources":\#(rows)}"#
                case .jsonAPI:
                    #"{"data":\#(rows),"included":[{"id":1}],"links":{"next":\#(hasMore ? "\"\(link)\"" : "null")}}"#
                case .hal:
                    #"{"_embedded":{"boats":\#(rows)},"_links":{"first":{"href":"/x"}\#(hasMore ? #","next":{"href":"\#(pageLink)"}"# : "")}}"#
                case .spring:
                    #"{"content":\#(rows),"number":\#(start / size),"last":\#(!hasMore),"totalElements":\#(ids.count)}"#
                case .relay:
                    #"{"data":{"boats":{"edges":[\#(list.map { #"{"node":\#($0)}"# }.joined(separator: ","))],"pageInfo":{"hasNextPage":\#(hasMore),"endCursor":"\#(end)"}}}}"#
                case .slackCursor:
                    #"{"members":\#(rows),"response_metadata":{"next_cursor":"\#(hasMore ? "\(end)" : "")"}}"#
                case .stripe: #"{"data":\#(rows),"has_more":\#(hasMore)}"#
                }
            var headers: Headers = [:]
            if style == .linkHeader { headers["Link"] = hasMore ? "<\(link)>; rel=next" : "</x>; rel=first" }
            if style == .declaredPageWithTotal { headers["X-Total-Count"] = "\(ids.count)" }
            return Response(headers: headers, body: Data(body.utf8), url: URL(literal: "https://a.example/x"))
        }
    }

    private func fetchAll(paging: Paging?, from answer: (Query) -> Response) throws -> (
        ids: [Int], notices: [PagingNotice]
    ) {
        var pager = Pager(paging, typed: [:], wantsAll: true)
        var ids: [Int] = []
        var notices: [PagingNotice] = []
        while let cursor = pager.next {
            let query = Query(cursor.arguments.map { URLQueryItem(name: $0, value: $1) })
            let request = cursor.applied(to: Request(url: URL(literal: "https://a.example/x"), query: query))
            let response = answer(request.url.queryItems)
            let json = try response.json()
            var page: Page<any Model> =
                json.kind == .array ? Page(json.elements.map { Record($0) }) : Page(record: Record(json))
            page.isUndescribed = paging == nil
            notices += pager.advance(past: &page, of: response, to: request)
            ids += page.rows.map { $0.json["id"].int ?? .min }
        }
        return (ids, notices)
    }

    @Test(arguments: 0..<12) func everyRowComesOnceOrThereIsAWarning(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<60 {
            var server = DrawnServer(&random)
            let wanted = server.ids
            let (ids, notices) = try fetchAll(paging: server.paging) { server.answer($0) }
            let isWhole = ids.filter { $0 >= 0 } == wanted
            if server.ids == wanted {
                #expect(isWhole && notices.isEmpty, "\(server) \(notices)")
            } else {
                #expect(isWhole || notices.contains(where: \.isWarning), "\(server) \(ids)")
            }
        }
    }

    @Test(arguments: [
        (#"{"total":80,"items":[{"id":1}]}"#, PagingNotice.moreOutOfReach(fetched: 1, total: 80)),
        (#"{"next_cursor":"a","items":[{"id":1}]}"#, .samePageAgain(parameter: nil)),
        ("[" + (0..<10).map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]", .looksLikeOnePage(rows: 10)),
    ])
    func saysWhenMoreIsOutOfReach(body: String, notice: PagingNotice) throws {
        #expect(try fetchAll(paging: nil) { _ in Response(body: Data(body.utf8)) }.notices == [notice])
    }

    @Test func anOrderWithATotalAndItemsStaysOneRecord() throws {
        let order = Response(body: Data(#"{"id":7,"total":30,"items":[{"id":1}]}"#.utf8))
        let (ids, notices) = try fetchAll(paging: nil) { _ in order }
        #expect(ids == [7] && notices.isEmpty)
    }

    @Test func emptyPagesWithoutEndAreGivenUpOn() throws {
        var count = 0
        let (_, notices) = try fetchAll(paging: nil) { _ in
            count += 1
            return Response(headers: ["Link": "<https://a.example/x?c=\(count)>; rel=next"], body: Data("[]".utf8))
        }
        #expect(notices == [.tooManyEmptyPages(20, fetched: 0, total: nil)] && count == 20)
    }

    @Test func aTotalThatCountsOnlyItsPageIsNotBelieved() throws {
        let (ids, notices) = try fetchAll(paging: Paging(.page("p", first: 1))) { query in
            let page = Array((0..<35).dropFirst((Int(query["p"]!)! - 1) * 30).prefix(30))
            return Response(
                headers: ["X-Total-Count": "\(page.count)"], body: JSON(array: page.map { ["id": JSON($0)] }).data)
        }
        #expect(ids == Array(0..<35) && notices.isEmpty)
    }
}
