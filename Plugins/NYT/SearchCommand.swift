import Endpoints
import ModuleKit

extension NYT {
    static let searchCommand: Command = .init(
        "search", "Find articles, from 1851 to today",
        notes: "A filter's names differ from the rows': filter on desk, read news_desk. "
            + "To find an author, put the name among the words. NYT stops counting at 10,000 hits, and gives 1,000.",
        route: .get("/svc/search/v2/articlesearch.json"),
        parameters: [
            Parameter("q", .text, "Words in the text, headline or byline", position: .words(phrases: true)),
            Parameter("begin_date", .date(\.compact), "The first day"),
            Parameter("end_date", .date(\.compact), "The last day"),
            Parameter("sort", .choice(["best", "newest", "oldest", "relevance"]), "The order (best)"),
            Parameter("desk", .text(suggesting: Vocabulary.desks), "From this desk", traits: .repeatable),
            Parameter("section", .text(suggesting: Vocabulary.sections), "In this section", traits: .repeatable),
            Parameter(
                "type", .text(suggesting: Vocabulary.materials), "Of this type, such as Review", traits: .repeatable),
            Parameter(
                "fq", .text(suggesting: Filter.fields.map { $0 + ":" }),
                "A filter, such as timesTag.location:\"Japan\"",
                warning: Filter.warning),
            Parameter("page", .integer(min: 0, max: 100), "The page, from 0"),
        ] + ["facet", "facet_fields", "facet_filter", "fl"].map(retired),
        columns: Article.columns, fields: Article.fields,
        paging: searchPaging,
        examples: ["nyt search congress begin_date=yesterday sort=newest", "nyt search \"tide pools\" desk=Science"]
    ) { arguments, service in
        if let first = arguments["begin_date"], let last = arguments["end_date"], last < first {
            throw InvalidArgument("end_date is before begin_date")
        }
        let query = arguments.query(except: "q", "fq", "desk", "section", "type") + ["fq": Filter.text(for: arguments)]
        return search(arguments["q"], query: query, on: service)
    }

    private static func retired(_ name: String) -> Parameter {
        Parameter(name, .text, "Retired in April 2025", traits: .retired) { _ in
            "NYT retired \(name) in April 2025; it has no effect"
        }
    }
}
