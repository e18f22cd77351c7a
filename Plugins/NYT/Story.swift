import Essentials
import JSON
import ModuleKit

extension NYT {
    /// An item from Top Stories, Most Popular or the Newswire.
    public struct Story: StorableModel {
        static let columns: [JSONPath] = ["published_date", "section", "title", "byline"]
        static let fields: [JSONPath] = [
            "url", "abstract", "subsection", "des_facet", "org_facet", "per_facet", "geo_facet",
        ]

        /// The story as NYT sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            id: String, title: String, byline: String? = nil, abstract: String? = nil, published: Date? = nil,
            link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "uri": id, "title": title, "byline": byline, "abstract": abstract, "published_date": published,
                "url": link, "multimedia": picture.map { [JSON(fields: ["url": $0])] },
            ])
        }

        /// NYT's `uri` for it, else its address, else its whole JSON.
        public var id: String { json["uri"].text ?? link?.absoluteString ?? json.description }
        /// The headline.
        public var title: String? { json["title"].text }
        /// The byline, with its "By".
        public var byline: String? { json["byline"].text }
        /// A sentence or two about the story.
        public var abstract: String? { json["abstract"].text }
        /// When it was published.
        public var published: Date? { json["published_date"].date }

        /// The story on nytimes.com.
        public var link: URL? { json["url"].url }

        /// Its photo, in the largest size.
        public var pictures: [URL] {
            NYT.pictures(among: json["multimedia"].elements + json["media"][0]["media-metadata"].elements)
        }

        /// Its headline, byline and abstract.
        public var card: Card? {
            let keywords = ["des_facet", "per_facet", "org_facet", "geo_facet"].flatMap { json[$0].texts }
            return Card(
                title: title, subtitle: [byline, json["published_date"].day].joinedIfAny(), paragraphs: [abstract],
                facts: [
                    "Section": [json["section"].text, json["subsection"].text].joinedIfAny(" / "),
                    "Keywords": keywords.joinedIfAny("; "), "Source": json["source"].text,
                ])
        }
    }
}
