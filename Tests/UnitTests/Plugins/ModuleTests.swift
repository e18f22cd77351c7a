import Endpoints
import Failures
import Foundation
import GitHub
import Gurunavi
import HotPepper
import ModuleKit
import NYT
import Testing

// Every body here is made up, in the shape that the API sends.

private func response(_ body: String, status: Int = 200, headers: Headers = [:]) -> Response {
    Response(status: status, headers: headers, body: Data(body.utf8))
}

private let key = Secret("key")

@Suite struct KindTests {
    private func read(_ kind: Parameter.Kind, _ text: String) -> String? {
        try? kind.read(text) { Day(year: 2024, month: 3, day: 1)! }
    }

    @Test(arguments: [
        "2024-02-29", "20240229", "2024/2/29", "２０２４/２/２９", "Yesterday", "-1d", "29 Feb 2024", "February 29, 2024",
        "2024年2月29日",
    ])
    func readsADay(text: String) {
        #expect(read(.date(\.compact), text) == "20240229")
    }

    @Test(arguments: ["04/03/2024", "2023-02-29", "2024-13-01", "-99999999999d", "soon", ""])
    func refusesWhatIsNoDay(text: String) {
        #expect(read(.date(), text) == nil)
    }

    @Test func spellsValuesForTheAPI() {
        #expect(
            ["01", "１２", "13", "1.5", "1e1", "x"].map { read(.integer(min: 1, max: 12), $0) } == [
                "1", "12", nil, nil, nil, nil,
            ])
        #expect(["YES", "0", "maybe"].map { read(.flag("1", "0"), $0) } == ["1", "0", nil])
        #expect(["NEW", "x"].map { read(.choice(["new"]), $0) } == ["new", nil])
        #expect(["35.60, 139.7", "139.7,35.6", "35"].map { read(.coordinates, $0) } == ["35.60,139.7", nil, nil])
        #expect(read(.timestamp, "2024-03-01T23:00:00-05:00") == "2024-03-02T04:00:00Z")
    }

    @Test(arguments: [("srot", "sort"), ("main", "headline.main"), ("stars", "stargazers_count"), ("zebra", nil)])
    func offersTheNearestName(typed: String, nearest: String?) {
        #expect(["sort", "page", "headline.main", "stargazers_count"].nearest(to: typed) == nearest)
    }
}

@Suite struct NYTTests {
    private let search = NYT.search("x", on: NYT.service(key: key))

    @Test(arguments: [
        #"{"docs":[{"headline":{"main":"H"},"pub_date":"2025-02-14T20:44:37+0000","byline":{"original":null},"multimedia":[{"url":"images/s.jpg","width":75},{"url":"images/l.jpg","width":600}]}],"meta":{"hits":41}}"#,
        #"{"docs":[{"headline":{"main":"H"},"pub_date":"2025-02-14T20:44:37Z","byline":{"original":""},"multimedia":{"default":{"url":"https://static01.nyt.com/images/l.jpg","width":600},"thumbnail":{"url":""}}}],"metadata":{"hits":41}}"#,
    ])
    func readsBothShapes(inner: String) throws {
        let page = try search.parse(response(#"{"response":\#(inner)}"#))
        #expect(page.total == 41)
        #expect(page.rows.map(\.headline) == ["H"])
        #expect(page.rows[0].byline == nil)
        #expect(page.rows[0].published == Date(timeIntervalSince1970: 1_739_565_877))
        #expect(page.rows[0].pictures.map(\.absoluteString) == ["https://static01.nyt.com/images/l.jpg"])
    }

    @Test func nullIsNoHitsButNoEnvelopeIsAFailure() throws {
        #expect(try search.parse(response(#"{"response":{"docs":null,"metadata":{"hits":0}}}"#)).rows.isEmpty)
        #expect(
            #expect(throws: ResponseError.self) { try search.parse(response(#"{"status":"OK"}"#)) }?.kind == .unreadable
        )
        #expect(
            #expect(throws: ResponseError.self) { try search.parse(response(#"{"results":[]}"#)) }?.kind == .unreadable)
    }

    @Test(arguments: [(0, 41, true), (3, 41, true), (4, 41, false), (100, 5000, false)])
    func anEmptyPageFailsOnlyWhereArticlesAreCounted(page: Int, hits: Int, fails: Bool) {
        let search = NYT.search("x", query: ["page": String(page)], on: NYT.service(key: key))
        let parsed = try? search.parse(response(#"{"response":{"docs":null,"metadata":{"hits":\#(hits)}}}"#))
        #expect((parsed == nil) == fails)
    }

    @Test func explainsTheGatewaysFault() {
        let error = #expect(throws: ResponseError.self) {
            try search.parse(response(#"{"fault":{"faultstring":"Invalid ApiKey"}}"#, status: 401))
        }
        #expect(error?.message == "Invalid ApiKey")
    }
}

@Suite struct ShopTests {
    private let gurunavi = Gurunavi.search(["寿司"], on: Gurunavi.service(key: key))
    private let hotPepper = HotPepper.search(["寿司"], on: HotPepper.service(key: key))

    @Test func gurunavisOlderVersionIsReadToo() throws {
        let page = try gurunavi.parse(
            response(
                #"{"total_hit_count":"1","rest":{"name":"店 ","budget":"900","lunch":{},"latitude":"35.5","longitude":"139.5"}}"#
            ))
        #expect(page.rows.map { [$0.budget, $0.lunch] } == [[900, nil]])
        #expect(page.rows[0].name == "店")
        #expect(page.rows[0].place == Place(latitude: 35.5, longitude: 139.5))
    }

    @Test func onlyGurunavisOwn404MeansNoHits() throws {
        #expect(try gurunavi.parse(response(#"{"error":[{"code":404,"message":"none"}]}"#, status: 404)).rows.isEmpty)
        #expect(try gurunavi.parse(response(#"{"gnavi":{"error":{"code":"600"}}}"#)).rows.isEmpty)
        #expect(
            #expect(throws: ResponseError.self) { try gurunavi.parse(response("<html>", status: 404)) }?.kind
                == .refused)
    }

    @Test func a404InTheOlderFormIsARetiredHost() {
        let body = response(#"{"gnavi":{"error":{"code":404,"message":"gone"}}}"#, status: 404)
        #expect(throws: ResponseError.self) { try gurunavi.parse(body) }
    }

    @Test(arguments: [(1000, ResponseError.Kind.failed), (2000, .refused), (3000, .refused)])
    func hotPepperFailsInsideA200(code: Int, kind: ResponseError.Kind) {
        let body = #"{"results":{"error":[{"code":\#(code),"message":"no"}]}}"#
        #expect(#expect(throws: ResponseError.self) { try hotPepper.parse(response(body)) }?.kind == kind)
    }
}

@Suite struct GitHubTests {
    @Test func aUserIsTyped() throws {
        let endpoint = GitHub.user(login: "mira")
        #expect(endpoint.description == "GET https://api.github.com/users/mira")
        let user = try endpoint.parse(response(#"{"login":"mira","followers":3,"blog":"","name":null}"#))
        #expect(user.followers == 3)
        #expect(user.card?.facts.map(\.label) == ["Followers"])
    }

    @Test func aCloneAddressNamesItsRepository() throws {
        #expect(try GitHub.Repository.Name("https://github.com/a/b.git").description == "a/b")
    }

    @Test func aListTakesItsNextPageFromTheHeader() throws {
        let endpoint = GitHub.contributors(to: try .init("a/b"))
        #expect(
            try endpoint.parse(response("[]", headers: ["Link": #"<https://api.github.com/n>; rel="next""#])).next
                == "https://api.github.com/n")
        #expect(try endpoint.parse(response("", status: 204)).rows.isEmpty)
    }

    @Test(arguments: [#"[{"field":"q","code":"invalid"}]"#, #"["q: invalid"]"#])
    func validationErrorsComeInTwoShapes(errors: String) {
        let body = #"{"message":"Validation Failed","errors":\#(errors)}"#
        #expect(
            #expect(throws: ResponseError.self) { try GitHub.searchUsers("").parse(response(body, status: 422)) }?
                .message == "Validation Failed; q: invalid")
    }
}
