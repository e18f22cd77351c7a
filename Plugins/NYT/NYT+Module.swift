import Endpoints
import Essentials
import JSON
import ModuleKit

extension NYT {
    /// The `nyt` module.
    public static let module: Module = .init(
        "nyt", summary: "New York Times articles, top stories and best sellers", subject: "News",
        notes: "The APIs give an article's details and its link, never its text. "
            + "Their terms allow non-commercial use, with credit to The New York Times.",
        base: base.absoluteString,
        authentication: Authentication(
            keyPlace, variable: "NYT_API_KEY",
            advice: "Get a free key at https://developer.nytimes.com, and switch on each API for its app."),
        pace: Pace(
            [Pace.Bucket(rates: [Rate(5, per: .minute), Rate(500, per: .day)])], jobs: 1,
            advice: "A higher limit has to be asked of NYT, through https://developer.nytimes.com."),
        cacheLifetime: 600,
        commands: [searchCommand, topCommand, popularCommand, booksCommand, listsCommand, archiveCommand, wireCommand]
    ).reportingErrors(at: "fault", "errors")

    private static let topCommand: Command = .init(
        "top", "The stories on a section's front page", route: .get("/svc/topstories/v2/{section}.json"),
        parameters: [.segment("section", .choice(Vocabulary.frontPages), "The section", default: "home")],
        columns: Story.columns, fields: Story.fields, examples: ["nyt top", "nyt top science | show 1"]
    ) { topStories(section: try $0.required("section"), on: $1) }

    private static let popularCommand: Command = .init(
        "popular", "The most viewed, emailed or shared stories", route: .get("/svc/mostpopular/v2/{by}/{period}.json"),
        parameters: [
            .segment("by", .choice(["viewed", "emailed", "shared"]), "The measure", default: "viewed"),
            Parameter("period", .choice(["1", "7", "30"]), "The number of days", default: "1"),
            Parameter("share_type", .choice(["facebook"]), "Where they were shared"),
        ], columns: Story.columns, fields: Story.fields, examples: ["nyt popular emailed period=7"]
    ) { arguments, service in
        let measure = try arguments.required("by")
        let network = arguments["share_type"]
        guard network == nil || measure == "shared" else { throw InvalidArgument("share_type goes with `shared` only") }
        return mostPopular(measure, days: try arguments.integer("period"), sharedOn: network, on: service)
    }

    private static let booksCommand: Command = .init(
        "books", "The books of a best-seller list", route: .get("/svc/books/v3/lists/{date}/{list}.json"),
        parameters: [
            .segment(
                "list", .text(suggesting: Vocabulary.bookLists), "A list_name_encoded from `nyt lists`",
                default: Vocabulary.bookLists[0]),
            Parameter("date", listDate, "The list's print date, from 2017 on", default: "current"),
            Parameter("offset", .integer(min: 0), "No longer documented", warning: { _ in "NYT may ignore offset" }),
        ], columns: ["rank", "title", "author", "weeks_on_list"],
        fields: ["description", "publisher", "rank_last_week", "primary_isbn13", "amazon_product_url"],
        examples: ["nyt books hardcover-fiction"]
    ) {
        books(
            list: try $0.required("list"), date: try $0.required("date"), query: $0.query(except: "list", "date"),
            on: $1)
    }

    private static let listsCommand: Command = .init(
        "lists", "The best-seller lists", route: .get("/svc/books/v3/lists/overview.json"),
        parameters: [Parameter("published_date", .date(), "The lists of this day")],
        columns: ["list_name_encoded", "display_name", "updated"], fields: ["books.title", "books.author"],
        examples: ["nyt lists"]
    ) { lists(query: $0.all, on: $1) }

    private static let archiveCommand: Command = .init(
        "archive", "Every article of one month", notes: "One answer of up to 20 MB. A recent month may have gaps.",
        route: .get("/svc/archive/v1/{year}/{month}.json"),
        parameters: [
            .segment("year", .integer(min: 1851, max: 9999), "The year"),
            .segment("month", .integer(min: 1, max: 12), "The month"),
        ], columns: Article.columns, fields: Article.fields,
        examples: ["nyt archive 2024 4 | count by section_name | take 10 | chart"]
    ) { archive(year: try $0.integer("year"), month: try $0.integer("month"), on: $1) }

    private static let wireCommand: Command = .init(
        "wire", "Stories as they are published", route: .get("/svc/news/v3/content/{source}/{section}.json"),
        parameters: [
            .segment("section", .text(suggesting: Vocabulary.wireSections), "The section", default: "all"),
            Parameter(
                "source", .choice(["all", "nyt", "inyt"]), "The edition; inyt is the international one", default: "all"),
            Parameter("limit", stepsOfTwenty(from: 20), "Rows on a page (20)"),
            Parameter("offset", stepsOfTwenty(from: 0), "Rows to skip"),
        ], columns: Story.columns, fields: Story.fields,
        paging: wirePaging,
        examples: ["nyt wire"]
    ) { arguments, service in
        newswire(
            source: try arguments.required("source"), section: try arguments.required("section").lowercased(),
            query: arguments.query(except: "source", "section"), on: service)
    }

    private static let listDate: Parameter.Kind = .init("date", suggestions: ["current"]) { text, today in
        text.lowercased() == "current" ? "current" : try Day(text, today: today).description
    }

    private static func stepsOfTwenty(from lowest: Int) -> Parameter.Kind {
        Parameter.Kind("\(lowest) to 500, in steps of 20") { text, today in
            let value = try Parameter.Kind.integer(min: lowest, max: 500).read(text, today)
            guard Int(value)?.isMultiple(of: 20) == true else {
                throw InvalidArgument("`\(text)` is no multiple of 20")
            }
            return value
        }
    }
}

extension Arguments {
    fileprivate func integer(_ name: String) throws -> Int {
        guard let number = Int(try required(name)) else { throw InvalidArgument("\(name) is not a whole number") }
        return number
    }
}
