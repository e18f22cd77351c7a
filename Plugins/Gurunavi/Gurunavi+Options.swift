/// The choices that a search for shops takes.
extension Gurunavi {
    /// How far from a point to look.
    public enum Radius: Int, CaseIterable, Codable, Sendable {
        case within300m = 1
        case within500m = 2
        case within1km = 3
        case within2km = 4
        case within3km = 5
    }

    /// What shops are sorted by.
    public enum Sort: Int, CaseIterable, Codable, Sendable {
        case name = 1
        case category = 2
    }

    /// Something that a shop must offer. The misspelt raw values are the API's own.
    public enum Amenity: String, CaseIterable, Codable, Sendable {
        case lunch, breakfast, buffet, bento, takeout, midnight, parking, card, wifi, microphone, sports, darts
        case lateLunch = "late_lunch"
        case lunchDessert = "lunch_desert"
        case lunchBuffet = "lunch_buffet"
        case lunchSaladBar = "lunch_salad_buffet"
        case weekendLunch = "special_holiday_lunch"
        case dessertBuffet = "desert_buffet"
        case allYouCanDrink = "bottomless_cup"
        case kidsMenu = "kids_menu"
        case delivery = "deliverly"
        case catering = "caterling"
        case openOnSundays = "sunday_open"
        case openUntilMorning = "until_morning"
        case nonSmoking = "no_smoking"
        case privateRoom = "private_room"
        case pets = "with_pet"
        case electronicMoney = "e_money"
        case onlineBooking = "web_reserve"
        case powerOutlets = "outret"
        case mobileReception = "mobilephone"
        case projector = "projecter_screen"
        case birthdayPerks = "birthday_privilege"
        case engagementCeremonies = "betrothal_present"
        case memorialGatherings = "memorial_service"
    }
}
