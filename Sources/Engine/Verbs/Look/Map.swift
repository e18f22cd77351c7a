import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Rows
import Runtime

extension Verb {
    static let map: Verb = .init(
        name: "map", summary: "Open rows' places on OpenStreetMap",
        notes: "`save FILE.geojson` puts all rows on one map.",
        parameters: [.rowNumbers], examples: ["gurunavi search 寿司 near=35.6467,139.7101 | map 1"],
        action: .reachOut { stage, effects in
            let rows = try await stage.input.all(.anyRows).rows(numbered: stage.operands.values)
            let links = try rows.compactMap { number, row, span in
                guard let place = row.place else { throw Failure(RowProblem.rowLacks("place", row: number), at: span) }
                let marker = "mlat=\(place.latitude)&mlon=\(place.longitude)"
                return URL(web: "https://www.openstreetmap.org/?\(marker)#map=18/\(place.latitude)/\(place.longitude)")
            }
            return try effects.browse(links, telling: stage.notices)
        })
}
