import Endpoints
import Essentials
import JSON
import ModuleKit

extension Gurunavi {
    /// The `gurunavi` module.
    public static let module: Module = .init(
        "gurunavi", summary: "Restaurants in Japan, from Gurunavi (keys for companies only)", subject: "Food",
        notes: "Gurunavi now gives keys to companies only. `hotpepper` covers the same ground, and its key is free.",
        base: base.absoluteString,
        authentication: Authentication(
            keyPlace, variable: "GURUNAVI_API_KEY",
            advice: "Companies can apply at https://solution.gnavi.co.jp/form_api/; anyone can use `hotpepper` instead."
        ),
        // Gurunavi publishes no figure, so this one is our own caution.
        pace: Pace([Pace.Bucket(rates: [Rate(5, per: .second)])], jobs: 4), cacheLifetime: 600,
        commands: [
            searchCommand,
            codes(
                "categories", "The codes for category_l and category_s",
                ["large": .largeCategories, "small": .smallCategories]),
            codes("prefs", "The codes for pref", ["": .prefectures]),
            codes(
                "areas", "The codes for area and areacode_l, _m and _s",
                ["region": .regions, "large": .largeAreas, "middle": .middleAreas, "small": .smallAreas]),
        ]
    ).reportingErrors(at: "error")

    private static let searchCommand: Command = .init(
        "search", "Find restaurants",
        notes: "Give at least one condition. In the rows, budget, lunch and party are in yen.",
        route: .get("/RestSearchAPI/v3/"), parameters: SearchParameters.all,
        columns: ["name", "category", "access.station", "lunch", "budget"],
        fields: [
            "id", "name_kana", "address", "tel", "opentime", "holiday", "party", "url", "latitude", "longitude",
            "access.line", "access.walk", "pr.pr_short", "pr.pr_long",
        ],
        paging: searchPaging,
        examples: ["gurunavi search 寿司 near=35.6467,139.7101 | where budget <= 3000 | sort budget"]
    ) { arguments, service in
        try arguments.forbid("near", with: "latitude", "longitude")
        try arguments.forbid("offset", with: "offset_page")
        let words = arguments["freeword"]?.split { $0.isWhitespace || ",、，".contains($0) }.map(String.init) ?? []
        guard words.count <= 10 else { throw InvalidArgument("Gurunavi takes at most 10 words") }
        let point = arguments.coordinates("near")
        let position: Query = ["latitude": point?.latitude, "longitude": point?.longitude]
        return search(words, query: position + arguments.query(except: "freeword", "near"), on: service)
    }

    /// A command over tables of codes, of which the first is the default.
    private static func codes(_ name: String, _ summary: String, _ tables: KeyValuePairs<String, Master>) -> Command {
        let level = Parameter.segment("level", .choice(tables.map(\.key)), "How fine", default: tables[0].key)
        let language = Parameter(
            "lang", .choice(["ja", "en", "ko", "zh_cn", "zh_tw"]), "The language of the names (ja)")
        return Command(
            name, summary, route: .get("/master/\(tables[0].value.api)/v3/"),
            parameters: tables.count > 1 ? [level, language] : [language], examples: ["gurunavi \(name)"]
        ) { arguments, service in
            let table = tables.first { $0.key == arguments["level"] } ?? tables[0]
            return codes(table.value, query: arguments.query(except: "level"), on: service)
        }
    }
}
