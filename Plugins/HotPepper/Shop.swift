import Essentials
import JSON
import ModuleKit

extension HotPepper {
    /// A restaurant. Its amenities, such as `wifi`, are Japanese text in ``json``, not Booleans.
    public struct Shop: StorableModel {
        /// The shop as Hot Pepper sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            id: String, name: String, genre: String? = nil, address: String? = nil, budget: String? = nil,
            place: Place? = nil, link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "id": id, "name": name, "genre": JSON(fields: ["name": genre]), "address": address,
                "budget": JSON(fields: ["name": budget]), "lat": place?.latitude, "lng": place?.longitude,
                "urls": JSON(fields: ["pc": link]), "photo": JSON(fields: ["pc": JSON(fields: ["l": picture])]),
            ])
        }

        /// Its id.
        public var id: String? { json["id"].text }
        /// Its name.
        public var name: String? { json["name"].text }
        /// Its kind of food.
        public var genre: String? { json["genre"]["name"].text }
        /// Its address.
        public var address: String? { json["address"].text }
        /// Its band of dinner prices, as text.
        public var budget: String? { json["budget"]["name"].text }

        /// Its page on Hot Pepper.
        public var link: URL? { json["urls"]["pc"].url }
        /// Its photo, else its logo.
        public var pictures: [URL] { [json["photo"]["pc"]["l"].url ?? json["logo_image"].url].compactMap(\.self) }
        /// Where it is.
        public var place: Place? { Place(latitude: json["lat"].double, longitude: json["lng"].double) }

        /// Its hours, prices and the way there.
        public var card: Card? {
            Card(
                title: name, subtitle: [genre, json["sub_genre"]["name"].text].joinedIfAny(),
                paragraphs: [json["catch"].text, json["genre"]["catch"].text],
                facts: [
                    "Hours": json["open"].text, "Closed": json["close"].text,
                    "Budget": [budget, json["budget"]["average"].text].joinedIfAny(), "Access": json["access"].text,
                    "Address": address,
                    "Pictures": pictures.first.map { $0.absoluteString + "\n【画像提供：ホットペッパー グルメ】" },
                    "Source": HotPepper.credit,
                ])
        }
    }
}
