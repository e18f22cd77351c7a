import Endpoints
import Essentials
import JSON
import ModuleKit

extension NYT {
    /// An article from Search or Archive, in the shape from before April 2025 or the one since.
    public struct Article: Model {
        static let columns: [JSONPath] = ["pub_date", "headline.main", "byline.original"]
        static let fields: [JSONPath] = [
            "_id", "uri", "web_url", "abstract", "snippet", "lead_paragraph", "source", "document_type", "news_desk",
            "section_name", "subsection_name", "type_of_material", "print_section", "print_page", "word_count",
            "headline.kicker", "headline.print_headline", "keywords.name", "keywords.value", "multimedia",
        ]

        /// The article as NYT sent it.
        public let json: JSON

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
