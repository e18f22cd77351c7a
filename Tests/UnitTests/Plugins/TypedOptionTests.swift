import Checker
import Endpoints
import Foundation
import GitHub
import Gurunavi
import HotPepper
import ModuleKit
import NYT
import Testing

@Suite struct TypedOptionTests {
    private let api = Service(base: URL(literal: "https://example.com"))

    private func target<Value>(_ endpoint: Endpoint<Value>) -> String {
        endpoint.request.url.absoluteString.dropFirst("https://example.com".count).removingPercentEncoding ?? ""
    }

    private func target<Row>(_ list: PagedList<Row>) -> String { target(list.firstPage) }

    private func values<Option: CaseIterable & RawRepresentable>(_: Option.Type) -> Set<String> {
        Set(Option.allCases.map { "\($0.rawValue)" })
    }

    private func parameters(_ module: Module, _ command: String) -> [Parameter] {
        module.commands.first { $0.name == command }?.parameters ?? []
    }

    private func choices(_ module: Module, _ command: String, _ name: String) -> Set<String> {
        Set(parameters(module, command).first { $0.name == name }?.kind.suggestions ?? [])
    }

    @Test func gitHubOptionsReachTheRequest() {
        let pool = GitHub.Repository.Name(owner: "mira", name: "pool")
        let issues = GitHub.listIssues(
            in: pool, state: .closed, labels: ["a", "b"], updatedSince: Date(timeIntervalSince1970: 0), sort: .comments,
            direction: .ascending, pageSize: 5, query: ["creator": "mira"], on: api)
        #expect(
            target(issues) == "/repos/mira/pool/issues?state=closed&labels=a,b&since=1970-01-01T00:00:00Z"
                + "&sort=comments&direction=asc&creator=mira&per_page=5")
        let found = GitHub.listIssues(matching: "leak", sort: .thumbsUp, direction: .descending, on: api)
        #expect(target(found) == "/search/issues?q=leak&sort=reactions-+1&order=desc")
        #expect(target(GitHub.listRepositories(of: "m", type: .member, on: api)) == "/users/m/repos?type=member")
        #expect(
            target(GitHub.listRepositories(ofOrganization: "o", type: .forks, on: api)) == "/orgs/o/repos?type=forks")
        #expect(target(GitHub.listOwnRepositories(visibility: .private, on: api)) == "/user/repos?visibility=private")
        #expect(target(GitHub.listPulls(in: pool, state: .all, on: api)) == "/repos/mira/pool/pulls?state=all")
    }

    @Test func nytOptionsReachTheRequest() throws {
        let day = try #require(Day(year: 2024, month: 4, day: 3))
        let articles = NYT.listArticles(
            matching: "tide", from: day, through: day, sort: .newest, desks: ["A", "B"], filter: "x:1", on: api)
        #expect(
            target(articles) == "/svc/search/v2/articlesearch.json?q=tide&begin_date=20240403&end_date=20240403"
                + #"&sort=newest&fq=(x:1) AND desk:("A", "B")"#)
        #expect(target(NYT.topStories(in: .bookReview, on: api)) == "/svc/topstories/v2/books/review.json")
        #expect(target(NYT.mostPopular(by: .emailed, over: .week, on: api)) == "/svc/mostpopular/v2/emailed/7.json")
        #expect(target(NYT.books(list: "sea", printed: day, on: api)) == "/svc/books/v3/lists/2024-04-03/sea.json")
        let wire = NYT.listNewswire(edition: .international, section: "Science", on: api)
        #expect(target(wire) == "/svc/news/v3/content/inyt/science.json")
    }

    @Test func aFilterWithARetiredNameIsNoted() throws {
        let endpoint = NYT.listArticles(filter: "news_desk:Science", on: api).firstPage
        let page = try endpoint.parse(Response(body: Data(#"{"response":{"docs":[]}}"#.utf8)))
        #expect(page.note?.contains("news_desk is now desk") == true)
    }

    @Test func shopOptionsReachTheRequest() {
        let point = Place(latitude: 35.5, longitude: 139.25)
        let sushi = Gurunavi.listShops(
            matching: ["a", "b"], near: point, radius: .within1km, offering: [.wifi, .delivery], sort: .name, on: api)
        #expect(
            target(sushi) == "/RestSearchAPI/v3/?freeword=a,b&latitude=35.5&longitude=139.25&range=3&sort=1"
                + "&deliverly=1&wifi=1&input_coordinates_mode=2&coordinates_mode=2")
        let ramen = HotPepper.listShops(
            near: point, radius: .within300m, genres: ["G1", "G2"], budgets: ["B1"], offering: [.pets],
            sort: .recommended, pageSize: 3, on: api)
        #expect(
            target(ramen) == "/hotpepper/gourmet/v1/?lat=35.5&lng=139.25&range=1&genre=G1,G2&budget=B1&order=4&count=3"
                + "&pet=1&format=json")
    }

    @Test func callsWithStringsAreNotAmbiguous() {
        #expect(target(NYT.topStories(on: api)) == "/svc/topstories/v2/home.json")
        #expect(target(NYT.mostPopular(on: api)) == "/svc/mostpopular/v2/viewed/1.json")
        #expect(target(NYT.books(list: "sea", on: api)) == "/svc/books/v3/lists/current/sea.json")
    }

    @Test func optionsOfferWhatTheCommandsDo() {
        let github = GitHub.module
        #expect(values(GitHub.State.self) == choices(github, "issues", "state"))
        #expect(values(GitHub.Direction.self) == choices(github, "issues", "direction"))
        #expect(values(GitHub.IssueSort.self) == choices(github, "issues", "sort"))
        #expect(values(GitHub.PullSort.self) == choices(github, "pulls", "sort"))
        #expect(values(GitHub.RepositorySort.self) == choices(github, "repos", "sort"))
        #expect(values(GitHub.StarSort.self) == choices(github, "starred", "sort"))
        #expect(values(GitHub.UserSearchSort.self) == choices(github, "search users", "sort"))
        #expect(values(GitHub.RepositorySearchSort.self) == choices(github, "search repos", "sort"))
        #expect(values(GitHub.IssueSearchSort.self) == choices(github, "search issues", "sort"))
        #expect(values(NYT.Sort.self) == choices(NYT.module, "search", "sort"))
        #expect(values(NYT.Popularity.self) == choices(NYT.module, "popular", "by"))
        #expect(values(NYT.Period.self) == choices(NYT.module, "popular", "period"))
        #expect(values(NYT.Edition.self) == choices(NYT.module, "wire", "source"))
    }

    @Test func amenitiesAreTheFlagsOfTheCommands() {
        func flags(_ module: Module) -> Set<String> {
            let flags = parameters(module, "search").filter { $0.kind.suggestions == Parameter.Kind.flag().suggestions }
            return Set(flags.map(\.name))
        }
        #expect(values(Gurunavi.Amenity.self) == flags(Gurunavi.module))
        #expect(values(HotPepper.Amenity.self) == flags(HotPepper.module))
    }
}
