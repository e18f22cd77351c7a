import Endpoints
import Essentials
import JSON
import ModuleKit

/// Recruit's Hot Pepper Gourmet API, as typed endpoints. In each, `query` takes the API's own parameters.
public enum HotPepper {
    static let base: URL = .init(literal: "https://webservice.recruit.co.jp")
    static let keyPlace: Credential.Place = .query("key")
    static let credit: String = "Powered by ホットペッパーグルメ Webサービス"
    static let searchPaging: Paging = .init(
        .offset("start", first: 1), sizeParameter: "count", usualSize: 10, largestSize: 100)

    /// The API at its usual address, or at another.
    public static func service(key: Secret, base: URL? = nil) -> Service {
        Service(base: base ?? Self.base, credentials: [Credential(key, in: keyPlace)])
    }

    /// The shops that match all of the words.
    public static func search(_ words: [String] = [], query: Query = [:], on service: Service) -> Endpoint<Page<Shop>> {
        page("gourmet", query: ["keyword": words.joinedIfAny(" ")] + query, on: service, rows: "shop", Shop.init)
    }

    /// The codes that a search takes as `genre`.
    public static func genres(query: Query = [:], on service: Service) -> Endpoint<Page<Record>> {
        page("genre", query: query, on: service, rows: "genre", Record.init)
    }

    /// The bands of dinner prices that a search takes as `budget`.
    public static func budgets(on service: Service) -> Endpoint<Page<Record>> {
        page("budget", query: [:], on: service, rows: "budget", Record.init)
    }

    private static func page<Row>(
        _ name: String, query: Query, on service: Service, rows: String, _ model: @escaping @Sendable (JSON) -> Row
    ) -> Endpoint<Page<Row>> {
        Endpoint(
            service.request(
                .get, "/hotpepper/\(name)/v1/", query: query + ["format": query["format"] == nil ? "json" : nil])
        ) { json, response in
            // The status is 200 even for a failure.
            if let error = try? json.rows(at: "results.error").first {
                let code = error["code"].int
                let (serverFault, badKey) = (1000, 2000)
                let advice = code == badKey ? "check HOTPEPPER_API_KEY" : nil
                throw ResponseError(
                    response, kind: code == serverFault ? .failed : .refused,
                    message: [error["message"].text, advice].joinedIfAny("; "))
            }
            let total = json["results"]["results_available"].int
            return Page(total == 0 ? [] : try json.rows(at: JSONPath("results." + rows)).map(model), total: total)
        }
    }
}
