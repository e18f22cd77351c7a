import Endpoints
import Essentials
import ModuleKit

extension Verb {
    static let map: Verb = .init(
        name: "map", summary: "Open rows' places on OpenStreetMap",
        notes: "`save FILE.geojson` puts all rows on one map.",
        parameters: [.operand("n", .rowNumbers, "A row's number, or a range such as 1-3", .repeatable)],
        examples: ["gurunavi search 寿司 near=35.6467,139.7101 | map 1"],
        action: .run { operands, context in
            let links = try context.results().rows(numbered: operands.values).compactMap { number, row, span in
                guard let place = row.place else { throw Failure.mistake("row \(number) has no place", at: span) }
                let latitude = place.latitude
                let longitude = place.longitude
                return URL(
                    web:
                        "https://www.openstreetmap.org/?mlat=\(latitude)&mlon=\(longitude)#map=18/\(latitude)/\(longitude)"
                )
            }
            try context.browse(links)
        })
}
