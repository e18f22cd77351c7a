import Endpoints
import JSON

/// Security schemes as a manifest's `auth`. A module has one key, which each command puts where its scheme says.
struct Security {
    private let root: Element
    private let schemes: Element

    init(_ description: Description) {
        root = description.root
        schemes = description.isSwagger ? root["securityDefinitions"] : root["components"]["securitySchemes"]
    }

    /// The place that most operations use. Where the description names none, a bearer token is the likeliest.
    func usualPlace(among operations: [Operation]) -> JSON {
        let places = operations.compactMap { requirement(of: $0).place }.filter { $0.kind == .object }
        let counts = Dictionary(grouping: places, by: \.description).mapValues(\.count)
        return places.max { counts[$0.description] ?? 0 < counts[$1.description] ?? 0 }
            ?? schemes.members.lazy.compactMap { Self.place(of: $0.value) }.first ?? ["in": "bearer"]
    }

    /// The operation's own place, `none` where it says that it takes no key, and the schemes that are left out.
    func requirement(of operation: Operation) -> (place: JSON?, omitted: [String]) {
        guard let stated = operation.element.json.member("security") ?? root.json.member("security") else {
            return (nil, [])
        }
        let choices = stated.elements.map { $0.members.map(\.key) }.filter { !$0.isEmpty }
        guard let first = choices.first else { return ("none", []) }
        let usable = choices.filter { $0.count == 1 }.compactMap { Self.place(of: schemes[$0[0]]) }
        // A lone token fits Bearer as it is, while Basic leaves open which half it is.
        if let place = usable.first(where: { $0["in"].text != "basic" }) ?? usable.first { return (place, []) }
        let sent = first.first { Self.place(of: schemes[$0]) != nil }
        return (sent.flatMap { Self.place(of: schemes[$0]) }, first.filter { $0 != sent })
    }

    private static func place(of scheme: Element) -> JSON? {
        switch (scheme["type"].text, scheme["scheme"].text?.lowercased()) {
        case ("apiKey", _):
            guard let name = scheme["name"].text, let location = scheme["in"].text,
                ["query", "header", "cookie"].contains(location),
                location == "query" || Headers.Field(name: name, value: "").isValid
            else { return nil }
            return ["in": JSON(location), "name": JSON(name)]
        case ("basic", _), ("http", "basic"): return ["in": "basic"]
        case ("oauth2", _), ("openIdConnect", _), ("http", "bearer"): return ["in": "bearer"]
        default: return nil
        }
    }
}
