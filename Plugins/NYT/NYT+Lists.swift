import Endpoints
import Essentials
import ModuleKit

/// NYT's lists, with typed options. In each, `query` takes any further parameters.
extension NYT {
    /// The first 1,000 articles that match, ten to a page. An article must be in one of the `desks`, `sections` and
    /// `types` each, where any are given, and pass `filter`, which is in the syntax of the API's `fq`. If that has
    /// a field's name from before April 2025, each page says so in its note.
    ///
    /// ```swift
    /// let articles = NYT.listArticles(matching: "tide pools", sort: .newest, desks: ["Science"], on: service)
    /// for try await article in transport.rows(of: articles).prefix(20) { print(article.headline ?? "") }
    /// ```
    public static func listArticles(
        matching text: String? = nil, from firstDay: Day? = nil, through lastDay: Day? = nil, sort: Sort? = nil,
        desks: [String] = [], sections: [String] = [], types: [String] = [], filter: String? = nil,
        query: Query = [:], on service: Service
    ) -> PagedList<Article> {
        var clauses: Query = ["fq": filter]
        for (name, values) in [("desk", desks), ("section", sections), ("type", types)] {
            for value in values { clauses.append(name, value) }
        }
        let options: Query = [
            "begin_date": firstDay?.compact, "end_date": lastDay?.compact, "sort": sort?.rawValue,
            "fq": Filter.text(for: Arguments(clauses)),
        ]
        return PagedList(searchPaging, query: options + query) { query in
            let warning = query["fq"].flatMap(Filter.warning)
            return search(text, query: query, on: service).map { page in
                var page = page
                page.note = warning
                return page
            }
        }
    }

    /// Stories as they are published, newest first: those of one section, such as `Science`, or of all.
    public static func listNewswire(
        edition: Edition = .all, section: String? = nil, query: Query = [:], on service: Service
    ) -> PagedList<Story> {
        PagedList(wirePaging, query: query) {
            newswire(source: edition.rawValue, section: section?.lowercased() ?? "all", query: $0, on: service)
        }
    }

    /// The stories on a section's front page.
    ///
    /// ```swift
    /// print(try await transport.load(NYT.topStories(in: .science, on: service)).rows.map(\.title))
    /// ```
    public static func topStories(in section: FrontPage, on service: Service) -> Endpoint<Page<Story>> {
        topStories(section: section.rawValue, on: service)
    }

    /// The stories most viewed, emailed or shared.
    public static func mostPopular(by measure: Popularity, over period: Period = .day, on service: Service)
        -> Endpoint<Page<Story>>
    { mostPopular(measure.rawValue, days: period.rawValue, on: service) }

    /// The books of a best-seller list with this print date. The list is a ``BookList/slug``.
    public static func books(list: String, printed day: Day, on service: Service) -> Endpoint<Page<Book>> {
        books(list: list, date: day.description, on: service)
    }
}
