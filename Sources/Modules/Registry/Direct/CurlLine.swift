import Endpoints
import Essentials
import ModuleKit
import Platform
import Text

/// The request that curl would make of some words.
package struct CurlLine {
    private static let shortNames: [Character: String] = [
        "X": "request", "H": "header", "d": "data", "F": "form", "u": "user", "A": "user-agent", "e": "referer",
        "b": "cookie", "G": "get", "I": "head",
        "s": "silent", "S": "show-error", "L": "location", "i": "include", "v": "verbose", "f": "fail", "g": "globoff",
        "#": "progress-bar",
    ]
    /// They concern curl's own output, or ask for what apish does in any case.
    private static let passedOver: Set<String> = [
        "silent", "show-error", "location", "include", "verbose", "fail", "fail-with-body", "globoff", "progress-bar",
        "no-progress-meter", "compressed", "no-buffer",
    ]
    private static let takingValues: Set<String> = [
        "request", "header", "data", "data-ascii", "data-raw", "data-binary", "data-urlencode", "json", "form",
        "form-string", "user", "user-agent", "referer", "cookie", "url", "url-query",
        "oauth2-bearer",
    ]

    private var addresses: [String] = []
    private var method: Request.Method?
    private var headers: Headers = [:]
    /// What options imply, and a typed header replaces.
    private var implied: Headers = [:]
    private var data: [Data] = []
    private var parts: [Request.Part] = []
    private var query: [String] = []
    private var user: String?
    private var sendsDataInQuery: Bool = false
    private var isJSON: Bool = false

    package init(_ words: [String]) throws {
        var rest = words[...]
        while let word = rest.popFirst() {
            if word.hasPrefix("--") {
                let name = String(word.dropFirst(2))
                try take(name, typed: word, value: Self.takingValues.contains(name) ? rest.popFirst() : nil)
            } else if word.hasPrefix("-") {
                // Short options may run together, and the last may touch its value.
                var letters = word.dropFirst()
                while let letter = letters.popFirst() {
                    let name = Self.shortNames[letter] ?? ""
                    let value =
                        !Self.takingValues.contains(name)
                        ? nil : letters.isEmpty ? rest.popFirst() : String(exchange(&letters, with: ""))
                    try take(name, typed: "-\(letter)", value: value)
                }
            } else {
                addresses.append(word)
            }
        }
    }

    /// Whether curl would take a server's text for an option or a file's name, and not as plain text.
    ///
    /// - Parameters:
    ///   - typed: What stands before the text in its word.
    ///   - previous: The word before.
    package static func wouldObey(_ text: String, after typed: String, following previous: String) -> Bool {
        let long = previous.hasPrefix("--") ? String(previous.dropFirst(2)) : nil
        let option = long ?? (previous.hasPrefix("-") ? previous.last.flatMap { shortNames[$0] } : nil) ?? ""
        let isInName = !typed.contains("=") && !typed.contains("@")
        switch option {
        case "data", "data-ascii", "data-binary", "json": return typed.isEmpty && text.hasPrefix("@")
        case "data-urlencode", "url-query": return isInName && text.contains("@")
        case "form":
            return isInName || text.contains(";") || (typed.hasSuffix("=") && ["@", "<", "\""].contains(text.first))
        default: return !takingValues.contains(option) && (typed + text).hasPrefix("-")
        }
    }

    package func request(over usual: Headers) throws -> Request {
        guard addresses.count == 1, let address = addresses.first else {
            throw InvalidArgument("curl takes one address here, and this line has \(addresses.count)")
        }
        guard data.isEmpty || parts.isEmpty else { throw InvalidArgument("give -d or -F, not both") }
        let body = data.isEmpty ? nil : Data(data.joined(separator: isJSON ? [] : Array("&".utf8)))
        let added = query + (sendsDataInQuery ? body.map { [String(decoding: $0, as: UTF8.self)] } ?? [] : [])
        let plain = (address.contains("://") ? "" : "http://") + address.prefix { $0 != "#" }
        guard let url = URL(web: added.reduce(plain) { $0 + ($0.contains("?") ? "&" : "?") + $1 }) else {
            throw InvalidArgument("`\(address)` is no http or https address")
        }
        let hasBody = !parts.isEmpty || (body != nil && !sendsDataInQuery)
        var request = Request(method ?? (hasBody ? .post : .get), url: url, headers: usual)
        if let body, hasBody { request = request.sending(body, as: "application/x-www-form-urlencoded") }
        request.parts = parts
        request.headers.merge(implied)
        request.headers.merge(headers)
        // To curl, `Name:` with no value takes a header away, and `Name;` sends it empty.
        request.headers.fields = request.headers.fields.filter { !$0.value.isEmpty || $0.name.hasSuffix(";") }.map {
            Headers.Field(name: String($0.name.prefix { $0 != ";" }), value: $0.value)
        }
        request.credentials = user.map { [Credential(Secret($0, name: "USER_PASSWORD"), in: .basic())] } ?? []
        request.followsRedirectsAsGet = true
        return request
    }

    private mutating func take(_ name: String, typed: String, value: String?) throws {
        guard let value else { return try take(flag: name, typed: typed) }
        switch name {
        case "request": method = Request.Method(value)
        case "url": addresses.append(value)
        case "url-query": query.append(try Self.encoded(value))
        case "header":
            let field = value.prefix { $0 != ":" }
            headers.fields.append(Headers.Field(name: field.trimmed, value: value.dropFirst(field.count + 1).trimmed))
        case "user": user = value
        case "oauth2-bearer": implied["Authorization"] = "Bearer " + value
        case "user-agent": implied["User-Agent"] = value
        case "referer": implied["Referer"] = value
        case "cookie":
            guard value.contains("=") else {
                throw InvalidArgument("\(typed) takes name=value here, and no file of cookies")
            }
            implied["Cookie"] = [implied["Cookie"], value].joinedIfAny("; ")
        case "data-raw": data.append(Data(value.utf8))
        case "data-binary": data.append(try Self.content(of: value))
        case "data-urlencode": data.append(Data(try Self.encoded(value).utf8))
        case "json":
            (isJSON, implied["Content-Type"], implied["Accept"]) = (true, "application/json", "application/json")
            data.append(try Self.content(of: value))
        case "form", "form-string": parts.append(try Self.part(value, isLiteral: name == "form-string"))
        default:
            data.append(
                value.hasPrefix("@")
                    ? try Self.content(of: value).filter { $0 != 0x0A && $0 != 0x0D } : Data(value.utf8))
        }
    }

    private mutating func take(flag name: String, typed: String) throws {
        switch name {
        case "get": sendsDataInQuery = true
        case "head": method = .head
        case _ where Self.takingValues.contains(name): throw InvalidArgument("\(typed) needs a value")
        case _ where Self.passedOver.contains(name): break
        default:
            throw InvalidArgument(
                "apish cannot honour curl's option \(typed)"
                    + (["-k", "--insecure"].contains(typed) ? "; --cacert FILE trusts a certificate" : ""))
        }
    }

    private static func content(of value: String) throws -> Data {
        guard value != "@-" else { throw InvalidArgument("curl reads no standard input here; name a file") }
        return value.hasPrefix("@") ? try File(String(value.dropFirst())).data() : Data(value.utf8)
    }

    /// `text`, `=text`, `name=text`, `@FILE` or `name@FILE`.
    private static func encoded(_ value: String) throws -> String {
        let name = value.prefix { $0 != (value.contains("=") ? "=" : "@") }
        let rest = value[name.endIndex...]
        let text =
            rest.isEmpty
            ? value
            : rest.first == "@"
                ? String(decoding: try content(of: String(rest)), as: UTF8.self) : String(rest.dropFirst())
        return (rest.isEmpty || name.isEmpty ? "" : name + "=") + text.percentEncoded().replacing("%20", with: "+")
    }

    private static func part(_ value: String, isLiteral: Bool) throws -> Request.Part {
        guard let match = value.wholeMatch(of: /([^=]+)=(.*)/.dotMatchesNewlines()) else {
            throw InvalidArgument("-F takes name=value or name=@FILE")
        }
        let name = String(match.1)
        guard !isLiteral else { return Request.Part(name: name, content: .text(String(match.2))) }
        guard
            let spelt = match.2.wholeMatch(
                of: /([@<]?)(?:"((?:[^"\\]|\\.)*)"|([^;]*))(?:;\s*type=([^;]+))?/.dotMatchesNewlines())
        else {
            throw InvalidArgument("apish takes only ;type= after a value of -F")
        }
        let text = spelt.2.map { $0.replacing(/\\(["\\])/) { $0.1 } }.map(String.init) ?? String(spelt.3 ?? "")
        var part = Request.Part(
            name: name,
            content: spelt.1 == "@" ? .file(path: text) : .text(spelt.1 == "<" ? try File(text).text() : text))
        if spelt.1 == "@" { _ = try FileReader(File(text)) }
        part.statedType = spelt.4.map(String.init)
        return part
    }
}
