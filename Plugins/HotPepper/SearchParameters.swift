import Endpoints
import Essentials
import JSON
import ModuleKit

enum SearchParameters {
    static let all: [Parameter] =
        conditions + codes.map { Parameter($0, .text, $1, traits: .repeatable) } + layout
        + flags.map { Parameter($0, .flag("1", "0"), $1) }

    /// Rows have most flags too, as Japanese text.
    static let amenities: [JSONPath] = flags.map { name, _ in JSONPath(name) }

    private static let conditions: [Parameter] = [
        Parameter("keyword", .text, "Words in the name, address, station or slogan", position: .words(phrases: false)),
        Parameter("near", .coordinates, "Around this point"),
        Parameter("range", .integer(min: 1, max: 5), "1 300 m, 2 500 m, 3 1 km (the default), 4 2 km, 5 3 km"),
        Parameter("lat", .number(min: -90, max: 90), "With lng, the same as near"),
        Parameter("lng", .number(min: -180, max: 180), "With lat, the same as near"),
        Parameter("datum", .choice(["world", "tokyo"]), "The datum of the point (world)"),
        Parameter("name", .text, "A part of the shop's name"),
        Parameter("name_kana", .text, "A part of its reading"),
        Parameter("name_any", .text, "A part of either"),
        Parameter("tel", digits, "Its phone number"),
        Parameter("address", .text, "A part of its address"),
        Parameter("party_capacity", .integer(min: 0), "Holds a party larger than this"),
        Parameter("ktai_coupon", .choice(["0", "1"]), "0 has a mobile coupon, 1 has none"),
    ]

    /// Each takes several codes, repeated or with commas between. The API ignores those past its limit.
    private static let codes: [(String, String)] = [
        ("id", "Up to 20 shop ids"), ("genre", "Codes from `hotpepper genres`"),
        ("budget", "Up to 2 codes from `hotpepper budgets`"), ("large_service_area", "A region, such as SS10"),
        ("service_area", "Up to 3 codes, such as SA11"), ("large_area", "Up to 3 codes, such as Z011"),
        ("middle_area", "Up to 5 codes, such as Y055"), ("small_area", "Up to 5 codes, such as X150"),
        ("special", "All of these features"), ("special_or", "Any of these features"),
        ("special_category", "All of these kinds of feature"), ("special_category_or", "Any of these kinds of feature"),
        ("credit_card", "Takes these cards"),
    ]

    private static let codeLimits: [(name: String, most: Int)] = [
        ("id", 20), ("budget", 2), ("service_area", 3), ("large_area", 3), ("middle_area", 5), ("small_area", 5),
    ]

    /// A warning, if the API will ignore some of the codes.
    static func warning(about arguments: Arguments) -> String? {
        let warnings = codeLimits.map { name, most -> String? in
            let codes = arguments.all.items.filter { $0.name == name }.flatMap {
                ($0.value ?? "").split(separator: ",")
            }
            return codes.count > most ? "Hot Pepper takes \(most) codes for \(name), and ignores the rest" : nil
        }
        return warnings.joinedIfAny("; ")
    }

    private static let layout: [Parameter] = [
        Parameter("type", detail, "lite for fewer fields; credit_card+special for more"),
        Parameter(
            "order", .integer(min: 1, max: 4), "1 reading, 2 genre, 3 area, 4 recommended; near sorts by distance"),
        Parameter("format", .choice(["json"]), "Always sent, since apish reads no XML"),
        Parameter("count", .integer(min: 1, max: 100), "Rows on a page (10)"),
        Parameter("start", .integer(min: 1), "The first row, from 1"),
    ]

    private static let digits: Parameter.Kind = .init("digits") { text, _ in
        let digits = text.compactMap(\.wholeNumberValue).map(String.init).joined()
        guard !digits.isEmpty else { throw InvalidArgument("`\(text)` has no digits") }
        return digits
    }

    /// The reference joins these with a `+` in the URL, which reaches the server as a space.
    private static let detail: Parameter.Kind = .init("text", suggestions: ["lite", "credit_card", "special"]) {
        text, _ in text.replacing("+", with: " ")
    }

    private static let flags: [(String, String)] = [
        ("lunch", "Serves lunch"), ("course", "Set courses"), ("free_food", "All you can eat"),
        ("free_drink", "All you can drink"), ("cocktail", "Many cocktails"), ("shochu", "Much shochu"),
        ("sake", "Much sake"), ("wine", "Much wine"), ("sommelier", "A sommelier"), ("english", "English menu"),
        ("midnight", "Open late"), ("midnight_meal", "Serves food late"), ("non_smoking", "Non-smoking seats"),
        ("private_room", "Private rooms"), ("horigotatsu", "Sunken tables"), ("tatami", "Tatami rooms"),
        ("open_air", "Seats outdoors"), ("night_view", "A view at night"), ("barrier_free", "Step-free"),
        ("child", "Welcomes children"), ("pet", "Allows pets"), ("parking", "Car park"), ("card", "Takes cards"),
        ("wifi", "Wi-Fi"), ("ktai", "Mobile reception"), ("charter", "Can be hired whole"),
        ("wedding", "Wedding parties"), ("show", "Live shows"), ("band", "A band may play"), ("karaoke", "Karaoke"),
        ("tv", "Television or projector"), ("equipment", "Equipment for entertainment"),
    ]
}
