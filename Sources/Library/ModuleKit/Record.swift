import Essentials
import JSON

/// A row that no module describes. Its link, picture and place are found under the usual names.
public struct Record: Model {
    /// The row.
    public let json: JSON

    /// Wraps a row.
    public init(_ json: JSON) { self.json = json }

    /// The first web address under `html_url`, `web_url`, `link`, `url` or the like.
    public var link: URL? { urls(at: "html_url", "web_url", "permalink", "link", "url", "urls.pc", "href").first }

    /// The first web address under `image`, `avatar_url`, `thumbnail` and the like.
    public var pictures: [URL] {
        Array(urls(at: "image", "image_url", "picture", "photo", "avatar_url", "thumbnail").prefix(1))
    }

    /// The point in `latitude` and `longitude`, or their short forms.
    public var place: Place? {
        Place(
            latitude: json["latitude"].double ?? json["lat"].double,
            longitude: json["longitude"].double ?? json["lng"].double ?? json["lon"].double)
    }

    private func urls(at paths: JSONPath...) -> [URL] { paths.compactMap { json[path: $0].url } }
}
