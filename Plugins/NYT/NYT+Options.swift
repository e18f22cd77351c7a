/// The choices that the typed lists and endpoints take.
extension NYT {
    /// The order of the articles that a search finds.
    public enum Sort: String, CaseIterable, Codable, Sendable {
        case best, newest, oldest, relevance
    }

    /// A section that has top stories.
    public enum FrontPage: String, CaseIterable, Codable, Sendable {
        case home, arts, automobiles
        case bookReview = "books/review"
        case business, fashion, food, health, insider, magazine, movies
        case newYork = "nyregion"
        case obituaries, opinion, politics
        case realEstate = "realestate"
        case science, sports
        case sundayReview = "sundayreview"
        case technology, theater
        case tMagazine = "t-magazine"
        case travel, upshot, us, world
    }

    /// What makes a story popular.
    public enum Popularity: String, CaseIterable, Codable, Sendable {
        case viewed, emailed, shared
    }

    /// The days over which popularity is measured.
    public enum Period: Int, CaseIterable, Codable, Sendable {
        case day = 1
        case week = 7
        case month = 30
    }

    /// Whose stories the Newswire gives.
    public enum Edition: String, CaseIterable, Codable, Sendable {
        case all
        case newYork = "nyt"
        case international = "inyt"
    }
}
