import Foundation
import GitHub
import Gurunavi
import HotPepper
import JSON
import ModuleKit
import NYT
import Testing

// Every value here is made up.

@Suite struct StorableModelTests {
    private let link = URL(string: "https://example.com/page")
    private let picture = URL(string: "https://example.com/picture.png")
    private let moment = Date(timeIntervalSince1970: 1_712_138_544)
    private let place = Place(latitude: 35.6467, longitude: 139.7101)

    private func expectRoundTrip<Row: Model & Hashable & Codable>(_ row: Row) throws {
        let fromJSON = try JSONDecoder().decode(Row.self, from: JSONEncoder().encode(row))
        let fromPropertyList = try PropertyListDecoder().decode(Row.self, from: PropertyListEncoder().encode(row))
        #expect(Set([row, fromJSON, fromPropertyList]).count == 1)
        #expect(fromJSON.json.description == row.json.description)
    }

    @Test func aUserAndARepositoryGiveBackTheirParts() throws {
        let user = GitHub.User(
            id: 1, login: "mira", name: "Mira \"M\"", bio: "Tides", location: "Ebisu", followers: 3,
            publicRepositories: 4, link: link, picture: picture)
        #expect(
            (user.id, user.login, user.name, user.bio, user.location) == (1, "mira", "Mira \"M\"", "Tides", "Ebisu"))
        #expect((user.followers, user.publicRepositories, user.link, user.pictures.first) == (3, 4, link, picture))
        let made = GitHub.Repository(
            id: 2, name: "pool", owner: user, summary: "A pool", language: "Swift", stars: 5, isFork: true, link: link)
        #expect((made.id, made.fullName, made.summary, made.language) == (2, "mira/pool", "A pool", "Swift"))
        #expect((made.stars, made.isFork, made.owner, made.link) == (5, true, user, link))
        try expectRoundTrip(user)
        try expectRoundTrip(made)
    }

    @Test(arguments: [true, false]) func anIssueGivesBackItsParts(flag: Bool) throws {
        let author = GitHub.User(id: 1, login: "mira")
        let issue = GitHub.Issue(
            id: 9, number: 2, title: "Leak", isOpen: flag, body: "Drips", author: author, labels: ["a", "b"],
            isPullRequest: flag)
        #expect((issue.id, issue.number, issue.title, issue.body) == (9, 2, "Leak", "Drips"))
        #expect((issue.author, issue.labels, issue.isPullRequest) == (author, ["a", "b"], flag))
        #expect(issue.state == (flag ? "open" : "closed"))
        try expectRoundTrip(issue)
    }

    @Test func activityGivesBackItsParts() {
        let release = GitHub.Release(id: 1, tag: "v1", published: moment, link: link)
        #expect((release.id, release.tag, release.published, release.link) == (1, "v1", moment, link))
        let gist = GitHub.Gist(id: "g", summary: "Notes", files: ["z.md", "a.md"], link: link)
        #expect((gist.id, gist.summary, gist.files, gist.link) == ("g", "Notes", ["z.md", "a.md"], link))
        let event = GitHub.Event(id: "e", type: "PushEvent", repository: "mira/pool", created: moment)
        #expect((event.id, event.type, event.repository, event.created) == ("e", "PushEvent", "mira/pool", moment))
    }

    @Test func articlesAndStoriesGiveBackTheirParts() {
        let article = NYT.Article(
            id: "a", headline: "Tide", byline: "By M", snippet: "Rises", section: "Science", published: moment,
            keywords: ["Sea", "Moon"], link: link, picture: picture)
        #expect((article.id, article.headline, article.byline, article.snippet) == ("a", "Tide", "By M", "Rises"))
        #expect((article.section, article.published, article.keywords) == ("Science", moment, ["Sea", "Moon"]))
        #expect((article.link, article.pictures.first) == (link, picture))
        let story = NYT.Story(
            id: "s", title: "Tide", byline: "By M", abstract: "Rises", published: moment, link: link, picture: picture)
        #expect((story.id, story.title, story.byline, story.abstract) == ("s", "Tide", "By M", "Rises"))
        #expect((story.published, story.link, story.pictures.first) == (moment, link, picture))
    }

    @Test func booksGiveBackTheirParts() {
        let book = NYT.Book(isbn: "978", title: "Tide", author: "M", rank: 1, link: link, picture: picture)
        #expect((book.id, book.title, book.author, book.rank) == ("978", "Tide", "M", 1))
        #expect((book.link, book.pictures.first) == (link, picture))
        let list = NYT.BookList(slug: "sea", name: "Sea", books: [book])
        #expect((list.id, list.name, list.books) == ("sea", "Sea", [book]))
    }

    @Test func shopsGiveBackTheirParts() throws {
        let sushi = Gurunavi.Shop(
            id: "g", name: "ためし", category: "寿司", address: "恵比寿", budget: 3000, lunch: 900, place: place, link: link,
            picture: picture)
        #expect((sushi.id, sushi.name, sushi.category, sushi.address) == ("g", "ためし", "寿司", "恵比寿"))
        #expect((sushi.budget, sushi.lunch, sushi.place) == (3000, 900, place))
        #expect((sushi.link, sushi.pictures.first) == (link, picture))
        let ramen = HotPepper.Shop(
            id: "h", name: "ためし", genre: "麺", address: "恵比寿", budget: "安い", place: place, link: link, picture: picture)
        #expect((ramen.id, ramen.name, ramen.genre, ramen.address, ramen.budget) == ("h", "ためし", "麺", "恵比寿", "安い"))
        #expect((ramen.place, ramen.link, ramen.pictures.first) == (place, link, picture))
        try expectRoundTrip(sushi)
        try expectRoundTrip(ramen)
    }

    @Test func storingKeepsTheOrderOfKeysAndEveryDigit() throws {
        let json = try JSON(parsing: #"{"z":123456789012345678901234567890123456789012,"a":[1.10,null,"\u00e9"]}"#)
        try expectRoundTrip(NYT.Story(json: json))
        try expectRoundTrip(Record(json))
    }

    @Test func theStoredFormStaysReadable() throws {
        let stored = Data(#"{"json":"{\"id\":1,\"login\":\"mira\"}"}"#.utf8)
        #expect(try JSONDecoder().decode(GitHub.User.self, from: stored) == GitHub.User(id: 1, login: "mira"))
    }

    @Test(arguments: [#"{"json":"{oops"}"#, #"{"login":"mira"}"#, "[]"]) func anyOtherFormIsRefused(text: String) {
        #expect(throws: DecodingError.self) { try JSONDecoder().decode(GitHub.User.self, from: Data(text.utf8)) }
    }

    @Test func equalityGoesByContentAndIdentityByID() throws {
        let user = GitHub.User(id: 1, login: "mira")
        let renamed = GitHub.User(id: 1, login: "mina")
        #expect(user != renamed && user.id == renamed.id)
        #expect(user == GitHub.User(json: try JSON(parsing: #"[0, { "id": 1, "login": "mira" }]"#)[1]))
    }

    @Test func rowsWithNoIDOfTheirOwnAreStillToldApart() {
        let rows: [JSON] = [["title": "A", "uri": ""], ["title": "B", "uri": ""]]
        #expect(Set(rows.map(NYT.Story.init).map(\.id)).count == 2)
        #expect(Set(rows.map(Record.init).map(\.id)).count == 2)
    }

    @Test func fieldsLeaveOutNilAndStayValidJSON() {
        let json = JSON(fields: ["a": 1.5, "b": nil, "c": Double.nan, "d": ["x"], "e": true])
        #expect(json.description == #"{"a":1.5,"c":null,"d":["x"],"e":true}"#)
    }
}
