import Endpoints
import Essentials
import JSON
import ModuleKit

extension HotPepper {
    /// The `hotpepper` module.
    public static let module: Module = .init(
        "hotpepper", summary: "Restaurants in Japan, from Hot Pepper Gourmet (a free key)", subject: "Food",
        notes: "The alternative to `gurunavi` for anyone but a company. "
            + "Where you publish its data, its terms ask for the credit \"\(credit)\".",
        base: base.absoluteString,
        authentication: Authentication(
            keyPlace, variable: "HOTPEPPER_API_KEY",
            advice: "Get a free key at https://webservice.recruit.co.jp/register/."),
        // Recruit publishes no figure, so this one is our own caution.
        pace: Pace([Pace.Bucket(rates: [Rate(5, per: .second)])], jobs: 4), cacheLifetime: 600,
        commands: [searchCommand, genresCommand, budgetsCommand]
    ).reportingErrors(at: "results.error")

    private static let searchCommand: Command = .init(
        "search", "Find restaurants",
        notes:
            "Give at least words, a point, a name, an id, a phone number or an area. A station's name works as a word. "
            + "Prices come as text, and for dinner only, so narrow them with budget= instead of `where`.",
        route: .get("/hotpepper/gourmet/v1/"), parameters: SearchParameters.all,
        columns: ["name", "genre.name", "station_name", "budget.name"],
        fields: [
            "id", "address", "access", "catch", "open", "close", "lat", "lng", "capacity", "budget.average",
            "sub_genre.name", "sub_genre.code", "party_capacity", "urls.pc",
        ] + SearchParameters.amenities,
        paging: searchPaging,
        examples: ["hotpepper search ラーメン near=35.6467,139.7101 lunch=yes"]
    ) { arguments, service in
        try arguments.forbid("near", with: "lat", "lng")
        // Only ASCII spaces separate words for the API, and a Japanese keyboard types a wide one.
        let words = arguments["keyword"]?.split(whereSeparator: \.isWhitespace).map(String.init) ?? []
        let point = arguments.coordinates("near")
        let position: Query = ["lat": point?.latitude, "lng": point?.longitude]
        return search(words, query: position + arguments.query(except: "keyword", "near"), on: service).map { found in
            var page = found
            page.note = page.note ?? SearchParameters.warning(about: arguments)
            return page
        }
    }

    private static let genresCommand: Command = .init(
        "genres", "The codes for genre", route: .get("/hotpepper/genre/v1/"),
        parameters: [
            Parameter("keyword", .text, "A part of the genre's name", position: .words(phrases: false)),
            Parameter("code", .text, "Up to 2 codes", traits: .repeatable),
        ], columns: ["code", "name"], examples: ["hotpepper genres"]
    ) { genres(query: $0.all, on: $1) }

    private static let budgetsCommand: Command = .init(
        "budgets", "The codes for budget", route: .get("/hotpepper/budget/v1/"), columns: ["code", "name"],
        examples: ["hotpepper budgets"]
    ) { _, service in budgets(on: service) }
}
