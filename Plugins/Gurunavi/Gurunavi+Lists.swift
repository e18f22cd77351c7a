import Endpoints
import ModuleKit

extension Gurunavi {
    /// The first 1,000 shops that match all of up to ten words and offer all of the amenities.
    ///
    /// A page has 1 to 100 rows. `radius` counts only with a point, and `query` takes any further parameters.
    ///
    /// ```swift
    /// let ebisu = Place(latitude: 35.6467, longitude: 139.7101)
    /// let shops = Gurunavi.listShops(matching: ["寿司"], near: ebisu, offering: [.lunch], on: service)
    /// for try await shop in transport.rows(of: shops) { print(shop.name ?? "") }
    /// ```
    public static func listShops(
        matching words: [String] = [], near point: Place? = nil, radius: Radius? = nil,
        offering amenities: Set<Amenity> = [], sort: Sort? = nil, pageSize: Int? = nil, query: Query = [:],
        on service: Service
    ) -> PagedList<Shop> {
        var options: Query = [
            "latitude": point?.latitude.description, "longitude": point?.longitude.description,
            "range": radius?.rawValue.description, "sort": sort?.rawValue.description,
            "hit_per_page": pageSize?.description,
        ]
        for name in amenities.map(\.rawValue).sorted() { options.append(name, "1") }
        return PagedList(searchPaging, query: options + query) { search(words, query: $0, on: service) }
    }
}
