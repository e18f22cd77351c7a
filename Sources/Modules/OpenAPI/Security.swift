import Endpoints
import JSON
import Text

/// Security schemes as a manifest's `auth`. A module has one key, which each command puts where its scheme says.
struct Security {
    private let root: Element
    let schemes: Element

    init(_ description: Description) {
        root = description.root
        schemes = description.isSwagger ? root["securityDefinitions"] : root["components"]["securitySchemes"]
    }

    /// The place that most operations use. Where the description names none, a bearer token is the likeliest.
    func usualPlace(among operations: [Operation]) -> JSON {
        let places = operations.compactMap { requirement(of: $0).place }.filter { $0.kind == .object }
        let counts = Dictionary(grouping: places, by: \.description).mapValues(\.count)
        return places.max { counts[$0.description] ?? 0 < counts[$1.description] ?? 0 }
            ?? Self.bestPlace(among: schemes.members.map(\.value)) ?? ["in": "bearer"]
    }

    /// The operation's own place, `none` where it says that it takes no key, and the schemes that are left out.
    func requirement(of operation: Operation) -> (place: JSON?, omitted: [String]) {
        guard let stated = operation.element.json.member("security") ?? root.json.member("security") else {
            return (nil, [])
        }
        let choices = stated.elements.map { $0.members.map(\.key) }.filter { !$0.isEmpty }
        guard let first = choices.first else { return ("none", []) }
        if let place = Self.bestPlace(among: choices.filter { $0.count == 1 }.map { schemes[$0[0]] }) {
            return (place, [])
        }
        let sent = first.first { Self.place(of: schemes[$0]) != nil }
        return (sent.flatMap { Self.place(of: schemes[$0]) }, first.filter { $0 != sent })
    }

    /// Whether a parameter stands where some scheme puts its key.
    func isKeyPlace(_ input: Input) -> Bool {
        schemes.members.contains {
            $0.value["name"].text?.equalsIgnoringCase(input.name) == true && $0.value["in"].text == input.location
        }
    }

    /// The first scheme of the best sort. A header keeps a key out of logs, and Basic leaves open which half a token is.
    private static func bestPlace(among schemes: [Element]) -> JSON? {
        let ranked = schemes.compactMap { scheme -> (place: JSON, rank: Int)? in
            guard let place = place(of: scheme) else { return nil }
            let isDeprecated =
                scheme.json["deprecated"].bool == true
                || scheme["description"].text?.lowercased().contains("deprecated") == true
            // The lowest rank wins. Basic has 2, and any deprecated scheme comes after that.
            let rank = ["bearer": 0, "header": 0, "query": 1, "cookie": 1][place["in"].text ?? ""] ?? 2
            return (place, rank + (isDeprecated ? 3 : 0))
        }
        return ranked.min { $0.rank < $1.rank }?.place
    }

    private static func place(of scheme: Element) -> JSON? {
        switch (scheme["type"].text, scheme["scheme"].text?.lowercased()) {
        case ("apiKey", _):
            guard let name = scheme["name"].text, let location = scheme["in"].text,
                ["query", "header", "cookie"].contains(location),
                location == "query" || Headers.Field(name: name, value: "").isValid
            else { return nil }
            let isAuthorization = location == "header" && name.equalsIgnoringCase("Authorization")
            let word = isAuthorization ? scheme["description"].text.flatMap(wordBeforeKey) : nil
            return word.map { header(name, word: $0) } ?? ["in": JSON(location), "name": JSON(name)]
        case ("basic", _), ("http", "basic"): return ["in": "basic"]
        case ("oauth2", _), ("openIdConnect", _), ("http", "bearer"): return ["in": "bearer"]
        // These need a challenge or a signature, not a fixed key.
        case ("http", let other?)
        where !["digest", "negotiate", "ntlm", "oauth", "hoba", "mutual", "dpop"].contains(other):
            guard let word = scheme["scheme"].text, Headers.Field(name: word, value: "").isValid else { return nil }
            return header("Authorization", word: word)
        default: return nil
        }
    }

    private static func header(_ name: String, word: String) -> JSON {
        ["in": "header", "name": JSON(name), "prefix": JSON(word + " ")]
    }

    /// OpenAPI has no field for it, so descriptions say it in prose: `required prefix "Token"`, or `Bearer <key>`.
    private static func wordBeforeKey(in prose: String) -> String? {
        let start = String(prose.prefix(600))
        let named = /(?:prefix|prepend|preced|the word)[^"'`.]{0,30}["'`]([A-Za-z-]{2,20}):? ?["'`]/.ignoresCase()
        let shown = /\b(Bearer|Token|Api-?Key|Key|JWT) (?:[<{\[$]|YOUR_|x{3})/.ignoresCase()
        return (start.firstMatch(of: named)?.1 ?? start.firstMatch(of: shown)?.1).map(String.init)
    }
}
