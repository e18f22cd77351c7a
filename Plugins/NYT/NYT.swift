import Endpoints
import Essentials
import JSON
import ModuleKit

/// The New York Times' APIs, as typed endpoints. In each, `query` takes the API's own parameters.
public enum NYT {
    static let base: URL = .init(literal: "https://api.nytimes.com")
    static let keyPlace: Credential.Place = .query("api-key")
    static let searchPageSize: Int = 10
    static let searchCap: Int = 1000
    static let searchPaging: Paging = .init(.page("page", first: 0), usualSize: searchPageSize, cap: searchCap)
    static let wirePaging: Paging = .init(
        .offset("offset", first: 0), sizeParameter: "limit", usualSize: 20, largestSize: 500, mostSkipped: 500)
    private static let documentsPath: JSONPath = "response.docs"

    /// The APIs at their usual address, or at another.
    public static func service(key: Secret, base: URL? = nil) -> Service {
        Service(base: base ?? Self.base, credentials: [Credential(key, in: keyPlace)])
    }

    /// Articles since 1851, ten to a page.
    public static func search(_ text: String?, query: Query = [:], on service: Service) -> Endpoint<Page<Article>> {
        let request = service.request(.get, "/svc/search/v2/articlesearch.json", query: ["q": text] + query)
        let number = query["page"].flatMap { Int($0) } ?? 0
        return documents(request).map { page in
            // NYT at times sends no documents for a page that has some. The count is rough, so the last page may be
            // empty.
            let hits = min(page.total ?? 0, searchCap)
            guard page.rows.isEmpty, number == 0 ? hits > 0 : number < hits / searchPageSize else { return page }
            throw MissingEnvelope("this page's articles, of \(hits) hits; NYT does that at times, so try again")
        }
    }

    /// Every article of one month: up to some 20 MB.
    public static func archive(year: Int, month: Int, on service: Service) -> Endpoint<Page<Article>> {
        documents(service.request(.get, "/svc/archive/v1/\(year)/\(month).json"))
    }

    /// The stories on a section's front page.
    public static func topStories(section: String = "home", on service: Service) -> Endpoint<Page<Story>> {
        // The section `books/review` keeps its slash.
        let path = section.split(separator: "/").map { String($0).pathSegment }.joined(separator: "/")
        return page(
            service.request(.get, URLPath(stringLiteral: "/svc/topstories/v2/\(path).json")), "results", Story.init)
    }

    /// The stories most `viewed`, `emailed` or `shared` in the last 1, 7 or 30 days.
    public static func mostPopular(
        _ measure: String = "viewed", days: Int = 1, sharedOn network: String? = nil, on service: Service
    )
        -> Endpoint<Page<Story>>
    {
        let path: URLPath =
            network.map { "/svc/mostpopular/v2/\(measure)/\(days)/\($0).json" }
            ?? "/svc/mostpopular/v2/\(measure)/\(days).json"
        return page(service.request(.get, path), "results", Story.init)
    }

    /// Stories as they are published, newest first.
    public static func newswire(
        source: String = "all", section: String = "all", query: Query = [:], on service: Service
    )
        -> Endpoint<Page<Story>>
    {
        page(
            service.request(.get, "/svc/news/v3/content/\(source)/\(section).json", query: query), "results", Story.init
        )
    }

    /// The books of one best-seller list. The date is `current`, or the print date as `2024-04-03`.
    public static func books(list: String, date: String = "current", query: Query = [:], on service: Service)
        -> Endpoint<Page<Book>>
    {
        page(
            service.request(.get, "/svc/books/v3/lists/\(date)/\(list).json", query: query), "results.books", Book.init)
    }

    /// Every best-seller list, with its books.
    public static func lists(query: Query = [:], on service: Service) -> Endpoint<Page<BookList>> {
        page(service.request(.get, "/svc/books/v3/lists/overview.json", query: query), "results.lists", BookList.init)
    }

    /// Search has called its counts `metadata` since April 2025. Archive still says `meta`.
    private static func documents(_ request: Request) -> Endpoint<Page<Article>> {
        page(request, documentsPath, Article.init) {
            $0["response"]["metadata"]["hits"].int ?? $0["response"]["meta"]["hits"].int
        }
    }

    private static func page<Row>(
        _ request: Request, _ rows: JSONPath, _ model: @escaping @Sendable (JSON) -> Row,
        total: @escaping @Sendable (JSON) -> Int? = { _ in nil }
    ) -> Endpoint<Page<Row>> {
        Endpoint(request, explain: explanation) { json, response in
            guard json["status"].text != "ERROR", json["fault"].isEmpty else {
                throw ResponseError(response, kind: .refused, message: explanation(of: json))
            }
            // For a date with no list, `results` is empty instead of holding empty `books`.
            let isEmpty = rows.description.hasPrefix("results") && json.member("results")?.isEmpty == true
            return Page(isEmpty ? [] : try json.rows(at: rows).map(model), total: total(json))
        }
    }

    @Sendable private static func explanation(of body: JSON) -> String? {
        let needsSwitchingOn = body[path: "fault.detail.errorcode"].text == "oauth.v2.InvalidApiKeyForGivenResource"
        let advice = needsSwitchingOn ? "switch this API on for the key's app at developer.nytimes.com" : nil
        return [body["fault"]["faultstring"].text ?? body.errorMessage, advice].joinedIfAny("; ")
    }
}
