import Endpoints
import Failures
import Formats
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
            case postedCursor, xmlMarker, headerCursor, unnamedOffset, unnamedPagesFromZero, refusesOtherNames, scroll,
                nextOffset
            /// It says that there is more, under a parameter that nobody would guess.
            case unguessable
        }

        let style: Style
        let size: Int
        var ids: [Int]
        /// From this request on, the list has this many new rows at its start, or as many fewer.
        let shift: (request: Int, rows: Int)?
        /// The first row of a page that comes empty, where links or cursors lead past it.
        let emptyAt: Int?
        var requests = 0
        private var served = 0
        private var (hasBeenEmpty, hasShrunk, hasLeftFirstPage) = (false, false, false)

        init(_ random: inout SeededGenerator) {
            style = random.pick(Style.allCases)
            size = random.pick([1, 3, 7, 10, 20])
            ids = Array(0..<random.pick([0, 1, 10, 20, 33, 57]))
            shift = random.number(0..<4) == 0 ? (random.number(1..<4), random.pick([-4, -1, 1, 2])) : nil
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

        /// Whether the rows that move between pages can be noticed, or do not matter.
        var showsShifts: Bool {
            [.scim, .spring, .declaredPageWithTotal, .unnamedOffset, .unnamedPagesFromZero].contains(style)
        }

        mutating func answer(_ request: Request) -> Response {
            let query = request.url.queryItems
            if let shift, shift.request == requests, shift.rows > 0 { ids = (1...shift.rows).map { -$0 } + ids }
            // The first page's rows are those that go, once the way to the second is known.
            if let shift, shift.rows < 0, showsShifts, served == 1 + shift.request, hasLeftFirstPage,
                !exchange(&hasShrunk, with: true)
            {
                ids.removeFirst(min(-shift.rows, size, ids.count))
            }
            if style == .refusesOtherNames, query.items.contains(where: { $0.name != "pagination_token" }) {
                return Response(status: 400)
            }
            requests += 1
            func number(_ name: String) -> Int? { query[name].flatMap { Int($0) } }
            let start =
                switch style {
                case .djangoPages, .hal: ((number("page") ?? 1) - 1) * size
                case .declaredPage, .declaredPageWithTotal: ((number("p") ?? 1) - 1) * size
                case .postedCursor: request.body.flatMap { try? JSON(parsing: $0)["start_cursor"].int } ?? 0
                case .xmlMarker: number("marker") ?? 0
                case .headerCursor: request.headers["X-MS-Continuation"].flatMap { Int($0) } ?? 0
                case .unnamedOffset: number("skip") ?? 0
                case .refusesOtherNames: number("pagination_token") ?? 0
                case .scroll: min(served * size, ids.count)
                case .nextOffset: max((number("offset") ?? 0) - 1000, 0)
                case .unguessable: number("weiter") ?? 0
                case .spring, .unnamedPagesFromZero: (number("page") ?? 0) * size
                case .scim: (number("startIndex") ?? 1) - 1
                case .stripe: number("starting_after").flatMap(ids.firstIndex).map { $0 + 1 } ?? 0
                default: number("at") ?? number("after") ?? number("cursor") ?? 0
                }
            served += 1
            hasLeftFirstPage = hasLeftFirstPage || start > 0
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
                case .postedCursor: #"{"results":\#(rows),"has_more":\#(hasMore),"next_cursor":"\#(end)"}"#
                case .xmlMarker:
                    "<List><IsTruncated>\(hasMore)</IsTruncated><NextMarker>\(end)</NextMarker>"
                        + list.map { "<Contents><id>\($0.dropFirst(6).dropLast())</id></Contents>" }.joined()
                        + "</List>"
                case .headerCursor: #"{"Documents":\#(rows)}"#
                case .unnamedOffset, .unnamedPagesFromZero, .unguessable: #"{"total":\#(ids.count),"boats":\#(rows)}"#
                case .refusesOtherNames: #"{"data":\#(rows),"meta":{\#(hasMore ? #""next_token":"\#(end)""# : "")}}"#
                case .scroll: #"{"message":{"next-cursor":"same","items":\#(rows)}}"#
                case .nextOffset: #"{"deals":\#(rows),"hasMore":\#(hasMore),"offset":\#(end + 1000)}"#
                }
            var headers: Headers = style == .xmlMarker ? ["Content-Type": "application/xml"] : [:]
            if style == .headerCursor, hasMore { headers["X-MS-Continuation"] = "\(end)" }
            if style == .linkHeader { headers["Link"] = hasMore ? "<\(link)>; rel=next" : "</x>; rel=first" }
            if style == .declaredPageWithTotal { headers["X-Total-Count"] = "\(ids.count)" }
            return Response(headers: headers, body: Data(body.utf8), url: URL(literal: "https://a.example/x"))
        }
    }

    /// The state goes through JSON after each page, as it would if it were stored.
    private func fetchAll(paging: Paging?, method: Request.Method = .get, from answer: (Request) -> Response)
        async throws -> (ids: [Int], notices: [PagingNotice])
    {
        var pager = Pager(paging, typed: [:], wantsAll: true)
        var (ids, notices) = ([Int](), [PagingNotice]())
        while pager.next != nil {
            let turn = try await pager.turn { cursor in
                let query = Query(cursor.arguments.map { URLQueryItem(name: $0, value: $1) })
                let request = cursor.applied(
                    to: Request(method, url: URL(literal: "https://a.example/x"), query: query))
                let response = answer(request)
                guard response.isSuccess else { throw ResponseError(response) }
                var page = try response.decoded().page(rowsAt: nil).map { Record($0) as any Model }
                page.isUndescribed = paging == nil
                return Pager.Fetched(page, of: response, to: request)
            }
            notices += turn.notices
            ids += turn.fetched?.page.rows.map { $0.json["id"].int ?? .min } ?? []
            pager.state = try JSONDecoder().decode(PagingState.self, from: JSONEncoder().encode(pager.state))
        }
        return (ids, notices)
    }

    @Test(arguments: 0..<12) func everyRowComesOnceOrTheGapIsKnown(seed: Int) async throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<60 {
            var server = DrawnServer(&random)
            let wanted = server.ids
            let (ids, notices) = try await fetchAll(
                paging: server.paging, method: server.style == .postedCursor ? .post : .get
            ) { server.answer($0) }
            let isWhole = ids.filter { $0 >= 0 } == wanted
            let drawn: Comment =
                "\(server.style) by \(server.size), \(wanted.count) rows, \(String(describing: server.shift)): \(ids.count) \(notices)"
            if server.style == .unguessable, wanted.count > server.size {
                #expect(notices.last?.weight == .gap && server.requests <= 13, drawn)
            } else if server.ids.count <= wanted.count {
                // With no sign at all, a lone page of a usual size is doubted.
                #expect(
                    isWhole
                        && notices.allSatisfy { $0.weight == .remark || $0 == .looksLikeOnePage(rows: wanted.count) },
                    drawn)
            } else {
                // Bare pages give no evidence, so there a doubt is all that can be asked.
                #expect(
                    isWhole
                        || notices.last?.weight
                            == ([.declaredPage, .declaredOffset].contains(server.style) ? .doubt : .gap),
                    drawn)
            }
        }
    }

    @Test(arguments: [
        (#"{"total":80,"items":[{"id":1}]}"#, PagingNotice.moreOutOfReach(fetched: 1, total: 80)),
        (#"{"next_cursor":"a","items":[{"id":1}]}"#, .moreOutOfReach(fetched: 1, total: nil)),
        ("[" + (0..<10).map { #"{"id":\#($0)}"# }.joined(separator: ",") + "]", .looksLikeOnePage(rows: 10)),
    ])
    func saysWhenMoreIsOutOfReach(body: String, notice: PagingNotice) async throws {
        #expect(try await fetchAll(paging: nil) { _ in Response(body: Data(body.utf8)) }.notices == [notice])
    }

    @Test func anOrderWithATotalAndItemsStaysOneRecord() async throws {
        let order = Response(body: Data(#"{"id":7,"total":30,"items":[{"id":1}]}"#.utf8))
        let (ids, notices) = try await fetchAll(paging: nil) { _ in order }
        #expect(ids == [7] && notices.isEmpty)
    }

    @Test func emptyPagesWithoutEndAreGivenUpOn() async throws {
        var count = 0
        let (_, notices) = try await fetchAll(paging: nil) { _ in
            count += 1
            return Response(headers: ["Link": "<https://a.example/x?c=\(count)>; rel=next"], body: Data("[]".utf8))
        }
        #expect(notices == [.tooManyEmptyPages(20, fetched: 0, total: nil)] && count == 20)
    }

    @Test func aTotalThatCountsOnlyItsPageIsNotBelieved() async throws {
        let (ids, notices) = try await fetchAll(paging: Paging(.page("p", first: 1))) { request in
            let query = request.url.queryItems
            let page = Array((0..<35).dropFirst((Int(query["p"]!)! - 1) * 30).prefix(30))
            return Response(
                headers: ["X-Total-Count": "\(page.count)"], body: JSON(array: page.map { ["id": JSON($0)] }).data)
        }
        #expect(ids == Array(0..<35) && notices.isEmpty)
    }
}
