import ModuleKit

enum SearchParameters {
    static let all: [Parameter] = conditions + flags.map { Parameter($0, .flag("1", "0"), $1) }

    private static let conditions: [Parameter] = [
        Parameter("freeword", .text, "Up to 10 words", position: .words(phrases: false)),
        Parameter("freeword_condition", .choice(["1", "2"]), "1 all of the words (the default), 2 any of them"),
        Parameter("near", .coordinates, "Around this point"),
        Parameter("range", .integer(min: 1, max: 5), "1 300 m, 2 500 m (the default), 3 1 km, 4 2 km, 5 3 km"),
        Parameter("latitude", .number(min: -90, max: 90), "With longitude, the same as near"),
        Parameter("longitude", .number(min: -180, max: 180), "With latitude, the same as near"),
        Parameter("input_coordinates_mode", .choice(["1", "2"]), "The datum of the point: 1 Tokyo, 2 WGS 84 (sent)"),
        Parameter("coordinates_mode", .choice(["1", "2"]), "The datum of the answer: 1 Tokyo, 2 WGS 84 (sent)"),
        Parameter("id", .text, "Up to 10 shop ids, with commas between"),
        Parameter("name", .text, "The shop's name"),
        Parameter("name_kana", .text, "Its reading, in katakana"),
        Parameter("tel", .text, "Its phone number, with hyphens"),
        Parameter("address", .text, "Its prefecture, town and street number"),
        Parameter("area", .text, "A region from `gurunavi areas`, such as AREA110"),
        Parameter("pref", .text, "A prefecture from `gurunavi prefs`, such as PREF13"),
        Parameter("areacode_l", .text, "An area from `gurunavi areas large`"),
        Parameter("areacode_m", .text, "An area from `gurunavi areas middle`"),
        Parameter("areacode_s", .text, "An area from `gurunavi areas small`"),
        Parameter("category_l", .text, "Codes from `gurunavi categories`, with commas between"),
        Parameter("category_s", .text, "Codes from `gurunavi categories small`, with commas between"),
        Parameter("sort", .choice(["1", "2"]), "1 by name, 2 by category"),
        Parameter("hit_per_page", .integer(min: 1, max: 100), "Rows on a page (10)"),
        Parameter("offset_page", .integer(min: 1), "The page, from 1"),
        Parameter("offset", .integer(min: 1), "The first row, from 1"),
    ]

    /// The misspelt names are the API's own.
    private static let flags: [(String, String)] = [
        ("lunch", "Serves lunch"), ("late_lunch", "Lunch after 14:00"), ("lunch_desert", "Dessert with lunch"),
        ("lunch_buffet", "Lunch buffet"), ("lunch_salad_buffet", "Salad bar at lunch"),
        ("special_holiday_lunch", "Special lunch at weekends"), ("breakfast", "Serves breakfast"),
        ("buffet", "All you can eat"), ("desert_buffet", "Dessert buffet"), ("bottomless_cup", "All you can drink"),
        ("kids_menu", "Children's menu"), ("bento", "Boxed meals"), ("takeout", "Takeaway"), ("deliverly", "Delivers"),
        ("caterling", "Caters"), ("sunday_open", "Open on Sundays"), ("midnight", "Open late"),
        ("until_morning", "Open till morning"), ("no_smoking", "Non-smoking seats"), ("private_room", "Private rooms"),
        ("parking", "Car park"), ("with_pet", "Allows pets"), ("card", "Takes cards"),
        ("e_money", "Takes electronic money"), ("web_reserve", "Online booking"), ("wifi", "Wi-Fi"),
        ("outret", "Power outlets"), ("mobilephone", "Mobile reception"), ("microphone", "Microphone"),
        ("projecter_screen", "Projector or screen"), ("sports", "Shows sports"), ("darts", "Darts"),
        ("birthday_privilege", "Birthday perks"), ("betrothal_present", "Engagement ceremonies"),
        ("memorial_service", "Memorial gatherings"),
    ]
}
