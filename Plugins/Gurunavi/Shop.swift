import Essentials
import JSON
import ModuleKit

extension Gurunavi {
    /// A restaurant. What the API leaves as `""` or `{}` is `nil` here.
    public struct Shop: StorableModel {
        /// The shop as Gurunavi sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            id: String, name: String, category: String? = nil, address: String? = nil, budget: Int? = nil,
            lunch: Int? = nil, place: Place? = nil, link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "id": id, "name": name, "category": category, "address": address, "budget": budget, "lunch": lunch,
                "latitude": place?.latitude, "longitude": place?.longitude, "url": link,
                "image_url": JSON(fields: ["shop_image1": picture]),
            ])
        }

        /// Its id.
        public var id: String? { json["id"].text }
        /// Its name.
        public var name: String? { json["name"].text }
        /// Its kind of food, in its own words.
        public var category: String? { json["category"].text }
        /// Its address, from the postcode on.
        public var address: String? { json["address"].text }
        /// The average bill, in yen.
        public var budget: Int? { json["budget"].int }
        /// The average lunch, in yen.
        public var lunch: Int? { json["lunch"].int }

        /// Its page on Gurunavi.
        public var link: URL? { json["url"].url }
        /// Its photos.
        public var pictures: [URL] { ["shop_image1", "shop_image2"].compactMap { json["image_url"][$0].url } }
        /// Where it is.
        public var place: Place? { Place(latitude: json["latitude"].double, longitude: json["longitude"].double) }

        /// Its hours, prices and the way there.
        public var card: Card? {
            let prices = [
                budget.map { "¥\($0)" }, lunch.map { "lunch ¥\($0)" }, json["party"].int.map { "party ¥\($0)" },
            ]
            return Card(
                title: name, subtitle: category, paragraphs: [json["pr"]["pr_short"].text],
                facts: [
                    "Hours": json["opentime"].text, "Closed": json["holiday"].text, "Budget": prices.joinedIfAny(),
                    "Access": access, "Address": address, "Phone": json["tel"].text,
                    "Pictures": pictures.map(\.absoluteString).joinedIfAny("\n"), "Source": "ぐるなび",
                ])
        }

        private var access: String? {
            let access = json["access"]
            // `walk` is a number of minutes on foot, unless it names another way, as in 車10.
            let way = access["walk"].text.map { (Int($0) == nil ? "" : "徒歩") + $0 + "分" }
            return (["line", "station", "station_exit"].map { access[$0].text } + [way, access["note"].text])
                .joinedIfAny(" ")
        }
    }
}
