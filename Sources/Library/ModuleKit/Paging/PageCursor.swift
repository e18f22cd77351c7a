import Endpoints
import Essentials
import JSON

/// What turns the request for a list's first page into that for another. It is a plain value, and holds no key.
package struct PageCursor: Hashable, Codable, Sendable {
    /// Values for parameters that the command declares.
    package var arguments: [String: String] = [:]
    /// Values for the query, or for the body of a request that has one, where the paging was found in the answer.
    package var found: [String: String] = [:]
    /// Those of `found` that a body takes as JSON, such as a number, and not as text.
    var literals: Set<String> = []
    var headers: [String: String] = [:]
    /// An address that takes the place of the request's own.
    package var link: URL?

    /// The addresses after that one, where the first answer has named them all.
    private(set) var laterLinks: [URL] = []

    /// `nil` if there are none.
    package init?(links: [URL]) {
        guard !links.isEmpty else { return nil }
        (link, laterLinks) = (links[0], Array(links.dropFirst()))
    }

    package init(arguments: [String: String] = [:]) { self.arguments = arguments }

    /// The request for this page. Its keys stay behind if the link leaves their origin.
    package func applied(to request: Request) -> Request {
        if let link { return request.moved(to: link) }
        var request = request
        for (name, value) in headers { request.headers[name] = value }
        for (name, value) in found.sorted(by: <) { request.set(name, to: value, isLiteral: literals.contains(name)) }
        return request
    }
}

extension Request {
    /// The items of the query, and the plain members of the body.
    var sentValues: Query {
        let members = jsonBody?.members.compactMap { name, value in
            value.scalar.map { URLQueryItem(name: name, value: $0) }
        }
        return url.queryItems + (form ?? Query(members ?? []))
    }

    private var form: Query? {
        guard let body, headers["Content-Type"]?.hasPrefix("application/x-www-form-urlencoded") == true else {
            return nil
        }
        return Query(encoded: String(decoding: body, as: UTF8.self))
    }

    /// A POST with no body is taken to have an empty object.
    private var jsonBody: JSON? {
        guard !method.isRead, parts.isEmpty else { return nil }
        guard let body else { return JSON(object: []) }
        return (try? JSON(parsing: body)).flatMap { $0.kind == .object ? $0 : nil }
    }

    /// A value goes where its name is already, and else into the body, if there is one that can take it.
    fileprivate mutating func set(_ name: String, to value: String, isLiteral: Bool) {
        let item = Query([URLQueryItem(name: name, value: value)])
        let isInQuery = url.queryItems[name] != nil
        if !isInQuery, let form {
            body = Data((Query(form.items.filter { $0.name != name }) + item).encoded.utf8)
        } else if !isInQuery, let object = jsonBody {
            let json = isLiteral && object[name].kind != .string ? try? JSON(parsing: value) : nil
            let members = object.members.filter { $0.key != name }.map { ($0.key, $0.value) }
            self = sending(
                JSON(object: members + [(name, json ?? JSON(value))]).data,
                as: headers["Content-Type"] ?? "application/json")
        } else {
            url = url.removingQueryItems { $0 == name }.adding(item)
        }
    }
}
