import Endpoints
import ModuleKit

extension HotPepper {
    /// The shops that match all of the words and offer all of the amenities.
    ///
    /// `genres` and `budgets` take the codes of ``genres(query:on:)`` and up to two of ``budgets(on:)``. A page has 1
    /// to 100 rows. `radius` counts only with a point, and `query` takes any further parameters.
    ///
    /// ```swift
    /// let shops = HotPepper.listShops(matching: ["恵比寿", "ラーメン"], offering: [.lunch, .wifi], on: service)
    /// for try await page in transport.pages(of: shops) { print(page.rows.count, "of", page.total ?? 0) }
    /// ```
    public static func listShops(
        matching words: [String] = [], near point: Place? = nil, radius: Radius? = nil, genres: [String] = [],
        budgets: [String] = [], offering amenities: Set<Amenity> = [], sort: Sort? = nil, pageSize: Int? = nil,
        query: Query = [:], on service: Service
    ) -> PagedList<Shop> {
        var options: Query = [
            "lat": point?.latitude.description, "lng": point?.longitude.description,
            "range": radius?.rawValue.description, "genre": genres.joinedIfAny(","),
            "budget": budgets.joinedIfAny(","), "order": sort?.rawValue.description, "count": pageSize?.description,
        ]
        for name in amenities.map(\.rawValue).sorted() { options.append(name, "1") }
        return PagedList(searchPaging, query: options + query) { search(words, query: $0, on: service) }
    }
}
