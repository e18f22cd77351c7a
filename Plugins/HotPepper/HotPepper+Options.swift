/// The choices that a search for shops takes.
extension HotPepper {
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
        case reading = 1
        case genre = 2
        case area = 3
        case recommended = 4
    }

    /// Something that a shop must offer.
    public enum Amenity: String, CaseIterable, Codable, Sendable {
        case lunch, course, cocktail, shochu, sake, wine, sommelier, midnight, horigotatsu, tatami, parking, card
        case wifi, charter, wedding, show, band, karaoke, tv, equipment
        case allYouCanEat = "free_food"
        case allYouCanDrink = "free_drink"
        case englishMenu = "english"
        case midnightMeal = "midnight_meal"
        case nonSmoking = "non_smoking"
        case privateRoom = "private_room"
        case openAir = "open_air"
        case nightView = "night_view"
        case stepFree = "barrier_free"
        case children = "child"
        case pets = "pet"
        case mobileReception = "ktai"
    }
}
