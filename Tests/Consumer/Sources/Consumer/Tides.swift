import Endpoints
import Foundation
import JSON
import ModuleKit

struct Station: Model {
    let json: JSON

    var name: String? { json["name"].text }
    var card: Card? { Card(title: name, facts: ["Id": json["id"].text]) }
}

enum Tides {
    static func stations(query: Query, on service: Service) -> Endpoint<Page<Station>> {
        Endpoint(service.request(.get, "/stations", query: query)) { json, _ in
            Page(try json.rows(at: "data").map(Station.init), total: json["total"].int)
        }
    }

    static let module: Module = Module(
        "tides", summary: "Made-up tide stations", base: "https://api.example.com/v1",
        commands: [
            Command(
                "stations", "List the stations", route: .get("/stations"),
                parameters: [Parameter("page", .integer(min: 1), "The page")],
                columns: ["id", "name"], paging: Paging(.page("page", first: 1))
            ) { arguments, service in stations(query: arguments.all, on: service) }
        ])
}
