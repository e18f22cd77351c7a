import Endpoints
import Essentials
import JSON

/// A value in a description. Stepping into it follows any `$ref`.
struct Element {
    let json: JSON
    let address: URL
    unowned let description: Description
    /// The references that led here, where other keywords stood beside their `$ref`.
    var referrers: [Element] = []

    subscript(key: String) -> Element { child(json[key]).resolved }

    var elements: [Element] { json.elements.map { child($0).resolved } }
    var members: [(key: String, value: Element)] { json.members.map { ($0, child($1).resolved) } }
    var text: String? { json.text }

    private func child(_ json: JSON) -> Element { Element(json: json, address: address, description: description) }

    private var resolved: Element {
        var element = self
        // References that only point at each other come to nothing.
        for _ in 0..<32 {
            guard let reference = element.json["$ref"].scalar else { return element }
            let referrers = element.referrers + (element.json.members.count > 1 ? [element] : [])
            element = description.target(of: reference, from: element.address) ?? child(.null)
            element.referrers = referrers
        }
        return child(.null)
    }
}
