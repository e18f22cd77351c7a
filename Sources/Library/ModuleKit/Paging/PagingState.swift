import Endpoints

/// How far a list has been read, and what has been learnt about its pages. It can be stored, to go on from later.
package struct PagingState: Hashable, Codable, Sendable {
    /// Why the next page is asked for, which decides what it means if that page fails or brings nothing new.
    package enum Expectation: String, Codable, Sendable {
        /// The answer said that there is more.
        case more
        /// The answer did not say, and its page was full.
        case perhaps
        /// The last page was short, but nothing said that it was the last.
        case end
    }

    /// How pages are asked for.
    struct Way: Hashable, Codable, Sendable {
        /// Where a cursor comes from, or goes.
        enum Carrier: String, Codable, Sendable { case parameter, idOfLastRow, header }

        let style: Paging.Style
        var carrier: Carrier = .parameter
    }

    /// A way that is not known to work, with the request that tries it.
    struct Guess: Hashable, Codable, Sendable {
        let way: Way
        let cursor: PageCursor
    }

    /// `nil` once the list has ended.
    package internal(set) var next: PageCursor?
    package internal(set) var expectation: Expectation = .more
    /// As declared, or as a guess has shown.
    var way: Way?
    /// The guess that `next` tries, then those that are left.
    var guesses: [Guess] = []
    /// A field that sounded like the way onward, while the guesses are tried.
    var hint: String?
    /// Where the rows were found in an undescribed answer.
    var rowsPath: String?
    /// Whether any page has pointed to its next, after which a page that does not is the last.
    var hasUsedLinks: Bool = false

    var progress: PagingProgress = .init()

    /// Whether a later run can go on from here. Rows may move between pages that go by number or offset, also behind a link.
    package var isResumable: Bool {
        guard let next, guesses.isEmpty, way?.style.isNumbered != true else { return false }
        let linked = next.link?.queryItems ?? [:]
        return !PagingConventions.numberings.contains { $0.parameter.flatMap { linked[$0].flatMap { Int($0) } } != nil }
    }
}
