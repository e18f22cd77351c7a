import Endpoints
import Essentials
import JSON
import ModuleKit

extension NYT {
    /// A book on a best-seller list.
    public struct Book: StorableModel {
        /// The book as NYT sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            isbn: String, title: String, author: String? = nil, rank: Int? = nil, link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "primary_isbn13": isbn, "title": title, "author": author, "rank": rank, "book_review_link": link,
                "book_image": picture,
            ])
        }

        /// Its ISBN of 13 digits, else its whole JSON.
        public var id: String { json["primary_isbn13"].text ?? json.description }
        /// Its place on the list, from 1.
        public var rank: Int? { json["rank"].int }
        /// Its title.
        public var title: String? { json["title"].text }
        /// Its author.
        public var author: String? { json["author"].text }

        /// Its review, else a page that sells it.
        public var link: URL? {
            json["book_review_link"].url ?? json["amazon_product_url"].url ?? json["buy_links"][0]["url"].url
        }

        /// Its cover.
        public var pictures: [URL] { [json["book_image"].url].compactMap(\.self) }

        /// Its description and standing.
        public var card: Card? {
            Card(
                title: title, subtitle: [author, json["publisher"].text].joinedIfAny(),
                paragraphs: [json["description"].text],
                facts: [
                    "Rank": json["rank"].text,
                    "Last week": json["rank_last_week"].int == 0 ? "not listed" : json["rank_last_week"].text,
                    "Weeks listed": json["weeks_on_list"].text, "ISBN": json["primary_isbn13"].text,
                ])
        }
    }

    /// A best-seller list.
    public struct BookList: StorableModel {
        /// The list as NYT sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(slug: String, name: String, books: [Book] = []) {
            json = JSON(fields: ["list_name_encoded": slug, "display_name": name, "books": books.map(\.json)])
        }

        /// Its ``slug``, else its whole JSON.
        public var id: String { slug ?? json.description }
        /// The name that ``NYT/books(list:date:query:on:)`` takes.
        public var slug: String? { json["list_name_encoded"].text }
        /// The name for people.
        public var name: String? { json["display_name"].text }
        /// Its books, in order.
        public var books: [Book] { json["books"].elements.map(Book.init) }

        /// The list on nytimes.com.
        public var link: URL? {
            slug.flatMap { URL(web: "https://www.nytimes.com/books/best-sellers/\($0.pathSegment)/") }
        }

        /// Its books.
        public var card: Card? {
            let lines = books.enumerated().map { "\($0 + 1). " + ([$1.title, $1.author].joinedIfAny(", ") ?? "") }
            return Card(title: name, subtitle: slug, paragraphs: [lines.joinedIfAny("\n")])
        }
    }
}
