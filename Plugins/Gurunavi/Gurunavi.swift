import Endpoints
import Essentials
import JSON
import ModuleKit

/// Gurunavi's restaurant APIs, version 3, as typed endpoints. In each, `query` takes the API's own parameters.
public enum Gurunavi {
    /// A table of the codes that a search takes.
    public struct Master: Sendable {
        let api: String
        let rows: JSONPath

        /// The ten regions, for `area`.
        public static let regions: Master = .init(api: "AreaSearchAPI", rows: "area")
        /// The prefectures, for `pref`.
        public static let prefectures: Master = .init(api: "PrefSearchAPI", rows: "pref")
        /// The areas for `areacode_l`.
        public static let largeAreas: Master = .init(api: "GAreaLargeSearchAPI", rows: "garea_large")
        /// The areas for `areacode_m`.
        public static let middleAreas: Master = .init(api: "GAreaMiddleSearchAPI", rows: "garea_middle")
        /// The areas for `areacode_s`.
        public static let smallAreas: Master = .init(api: "GAreaSmallSearchAPI", rows: "garea_small")
        /// The categories for `category_l`.
        public static let largeCategories: Master = .init(api: "CategoryLargeSearchAPI", rows: "category_l")
        /// The categories for `category_s`.
        public static let smallCategories: Master = .init(api: "CategorySmallSearchAPI", rows: "category_s")
    }

    static let base: URL = .init(literal: "https://api.gnavi.co.jp")
    static let keyPlace: Credential.Place = .query("keyid")
    static let searchPaging: Paging = .init(
        .page("offset_page", first: 1), or: .offset("offset", first: 1), sizeParameter: "hit_per_page",
        usualSize: 10, largestSize: 100, cap: 1000)
    private static let shopsPath: JSONPath = "rest"

    /// The API at its usual address, or at another.
    public static func service(key: Secret, base: URL? = nil) -> Service {
        Service(base: base ?? Self.base, credentials: [Credential(key, in: keyPlace)])
    }

    /// The shops that match all of up to ten words.
    public static func search(_ words: [String] = [], query: Query = [:], on service: Service) -> Endpoint<Page<Shop>> {
        var query = ["freeword": words.joinedIfAny(",")] + query
        // The API has taken the Tokyo datum for granted, which is some 450 m from what maps and phones use.
        let modes = (query["latitude"] == nil ? [] : ["input_coordinates_mode"]) + ["coordinates_mode"]
        for mode in modes where query[mode] == nil { query.append(mode, "2") }
        return page(service.request(.get, "/RestSearchAPI/v3/", query: query), rows: shopsPath, Shop.init)
    }

    /// The entries of a table of codes.
    public static func codes(_ master: Master, query: Query = [:], on service: Service) -> Endpoint<Page<Record>> {
        page(service.request(.get, "/master/\(master.api)/v3/", query: query), rows: master.rows, Record.init)
    }

    private static func page<Row>(_ request: Request, rows: JSONPath, _ model: @escaping @Sendable (JSON) -> Row)
        -> Endpoint<Page<Row>>
    {
        Endpoint(request, expecting: Int.min...) { response in
            let json = response.isSuccess ? try response.json() : (try? response.json()) ?? .null
            // Version 3 sends an array of errors. The one before sent an object, at times inside `gnavi`.
            let error = (try? json.rows(at: "error").first) ?? json["gnavi"]["error"]
            // A 404 in any other form may come from a retired host, and is a failure.
            let noShopMatches = json["error"].kind == .array ? 404 : 600
            let (oldBadKey, oldServerFault) = (601, 604)
            switch error["code"].int {
            case noShopMatches where rows == shopsPath:
                return Page([], total: 0)
            case let code?:
                let isServerFault = code == oldServerFault || (500..<600).contains(code)
                let kind: ResponseError.Kind = isServerFault ? .failed : .refused
                let advice = code == oldBadKey ? "check GURUNAVI_API_KEY" : nil
                throw ResponseError(response, kind: kind, message: [error["message"].text, advice].joinedIfAny("; "))
            case nil:
                guard response.isSuccess else { throw ResponseError(response, message: json.errorMessage) }
                let total = json["total_hit_count"].int
                return Page(total == 0 ? [] : try json.rows(at: rows).map(model), total: total)
            }
        }
    }
}
