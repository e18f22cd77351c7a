import Endpoints
import Essentials
import JSON
import ModuleKit

extension NYT {
    /// An article from Search or Archive, in the shape from before April 2025 or the one since.
    public struct Article: StorableModel {
        static let columns: [JSONPath] = ["pub_date", "headline.main", "byline.original"]
        static let fields: [JSONPath] = [
            "_id", "uri", "web_url", "abstract", "snippet", "lead_paragraph", "source", "document_type", "news_desk",
            "section_name", "subsection_name", "type_of_material", "print_section", "print_page", "word_count",
            "headline.kicker", "headline.print_headline", "keywords.name", "keywords.value", "multimedia",
        ]

        /// The article as NYT sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        ///
        /// ```swift
        /// let article = NYT.Article(id: "1", headline: "A Made-Up Tide", keywords: ["Oceans"])
        /// print(article.keywords)  // ["Oceans"]
        /// ```
        public init(
            id: String, headline: String, byline: String? = nil, snippet: String? = nil, section: String? = nil,
            published: Date? = nil, keywords: [String] = [], link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "_id": id, "headline": JSON(fields: ["main": headline]), "byline": JSON(fields: ["original": byline]),
                "snippet": snippet, "section_name": section, "pub_date": published,
                "keywords": keywords.map { JSON(fields: ["value": $0]) }, "web_url": link,
                "multimedia": JSON(fields: ["default": JSON(fields: ["url": picture])]),
            ])
        }

        /// NYT's id for it, else its address, else its whole JSON.
        public var id: String { json["_id"].text ?? json["uri"].text ?? link?.absoluteString ?? json.description }
        /// The main headline.
        public var headline: String? { json["headline"]["main"].text }
        /// The byline, with its "By".
        public var byline: String? { json["byline"]["original"].text }
        /// A sentence or two about the article. Archive sends only the abstract.
        public var snippet: String? { json["snippet"].text ?? json["abstract"].text }
        /// The section's name.
        public var section: String? { json["section_name"].text }
        /// When it was published.
        public var published: Date? { json["pub_date"].date }
        /// Its subjects, people, organisations and places.
        public var keywords: [String] { json[path: "keywords.value"].texts }

        /// The article on nytimes.com.
        public var link: URL? { json["web_url"].url }

        /// Its photo, in the largest size.
        public var pictures: [URL] {
            let media = json["multimedia"]
            return NYT.pictures(among: media.kind == .array ? media.elements : [media["default"], media["thumbnail"]])
        }

        /// Its headline, byline, snippet and lead.
        public var card: Card? {
            Card(
                title: headline, subtitle: [byline, json["pub_date"].day].joinedIfAny(),
                paragraphs: [snippet, json["lead_paragraph"].text],
                facts: [
                    "Section": [section, json["subsection_name"].text].joinedIfAny(" / "),
                    "Words": json["word_count"].text, "Keywords": keywords.joinedIfAny("; "),
                    "Source": json["source"].text,
                ])
        }
    }

    /// The address of a photo's widest crop. In the old shape it is relative.
    static func pictures(among crops: [JSON]) -> [URL] {
        let addresses = crops.sorted { $0["width"].int ?? 0 > $1["width"].int ?? 0 }.compactMap { crop in
            crop["url"].url ?? crop["url"].text.flatMap { URL(web: "https://static01.nyt.com/" + $0) }
        }
        return Array(addresses.prefix(1))
    }
}
