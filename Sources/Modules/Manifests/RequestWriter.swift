import Endpoints
import Essentials
import Formats
import JSON
import ModuleKit
import Rows
import YAML

/// Puts a command's arguments into their places in a request.
struct RequestWriter: Sendable {
    private static let mediaTypes: [String: String] = [
        "json": "application/json", "form": "application/x-www-form-urlencoded", "multipart": "multipart/form-data",
    ]

    private let method: Request.Method
    private let path: Template
    private let fixedQuery: Query
    private let headers: Headers
    private let parameters: [ParameterDefinition]
    /// `nil` where the command declares no body.
    private let mediaType: String?
    private let needsBody: Bool
    /// Where the key goes if not where the module says: nowhere, or one other place.
    private let keyPlaces: [Credential.Place]?

    init(_ section: Section, method: Request.Method, path: Template, parameters: [ParameterDefinition])
        throws(DocumentError)
    {
        let beforeQuery = path.text.prefix { $0 != "?" }
        self.method = method
        self.path = Template(String(beforeQuery))
        self.parameters = parameters
        fixedQuery = Query(encoded: String(path.text.dropFirst(beforeQuery.count + 1)))
        guard self.path.holes.count == path.holes.count else {
            throw section.mistake(
                at: "\(method)".lowercased(), "braces cannot stand after `?`; declare a query parameter instead")
        }
        headers = try section.headers()
        let declared = try section.value("body", "json, form, multipart or a media type") { json in
            json.text.flatMap { Self.mediaTypes[$0.lowercased()] ?? ($0.contains("/") ? $0 : nil) }
        }
        mediaType = declared ?? (parameters.contains { $0.location == .body } ? Self.mediaTypes["json"] : nil)
        needsBody = try section.flag("needs_body") ?? false
        keyPlaces = try section["auth"].map { json throws(DocumentError) in
            json.text == "none" ? [] : [try KeyPlace.read(Section(json, of: "a command's `auth`", keys: KeyPlace.keys))]
        }
    }

    func request(_ arguments: Arguments, on service: Service) throws -> Request {
        let given = try parameters.compactMap { parameter in
            try parameter.value(in: arguments).map { (parameter, $0) }
        }
        func values(in location: ParameterDefinition.Location) -> [(ParameterDefinition, JSON)] {
            given.filter { $0.0.location == location }
        }
        // Nothing would be left of such a value, and the request would go to the whole collection.
        for (parameter, value) in values(in: .path) where path.holes.contains("+" + parameter.wireName) {
            guard value.plainText.allSatisfy({ $0 == "/" }) else { continue }
            throw InvalidArgument("\(parameter.name) needs more than a slash")
        }
        let filled = path.filled(literal: Self.encodedLiteral) { hole in
            let name = Template.name(of: hole)
            return values(in: .path).first { $0.0.wireName == name }.map {
                $0.serialization.text(name, $1, encode: name == hole ? \.pathSegment : Self.encodedSegments)
            }
        }
        var request = service.request(
            method, URLPath(stringLiteral: filled ?? ""), query: fixedQuery)
        let pairs = values(in: .query).map { $0.serialization.encodedQuery($0.wireName, $1) }
        request.url = request.url.adding(encodedQuery: pairs.filter { !$0.isEmpty }.joined(separator: "&"))
        request.headers.merge(headers)
        for (parameter, value) in values(in: .header) {
            request.headers[parameter.wireName] = parameter.serialization.text(parameter.wireName, value) { $0 }
        }
        if case let cookies = Self.query(values(in: .cookie)), !cookies.items.isEmpty {
            request.headers["Cookie"] = cookies.encoded.replacing("&", with: "; ")
        }
        if let keyPlaces {
            request.credentials = service.credentials.flatMap { old in
                keyPlaces.map { Credential(old.secret, in: $0) }
            }
        }
        let uploads = parameters.flatMap { $0.uploads(in: arguments) }
        return try addingBody(to: request, values: values(in: .body), uploads: uploads, file: arguments.body)
    }

    /// `file` is the content of `--body`. Typed values are merged into it, if the body is JSON or a form.
    private func addingBody(
        to request: Request, values: [(ParameterDefinition, JSON)], uploads: [Request.Part], file: Data?
    ) throws -> Request {
        guard !needsBody || file != nil else { throw InvalidArgument("this request needs a body; give --body FILE") }
        guard
            let mediaType = (uploads.isEmpty ? mediaType : Self.mediaTypes["multipart"])
                ?? file.map({ _ in "application/json" })
        else { return request }
        let isForm = mediaType == Self.mediaTypes["form"] || mediaType == Self.mediaTypes["multipart"]
        guard isForm || mediaType.contains("json") else {
            if let (parameter, _) = values.first {
                throw InvalidArgument("apish cannot write \(parameter.name) into \(mediaType); give --body FILE")
            }
            return file.map { request.sending($0, as: mediaType) } ?? request
        }
        let whole: JSON?
        do { whole = try file.map(JSON.init(parsing:)) } catch { throw InvalidArgument("in the body's file, \(error)") }
        guard whole?.kind ?? .object == .object || (!isForm && values.isEmpty) else {
            throw InvalidArgument("the body's file must hold a JSON object")
        }
        // What is typed wins over what the file has.
        let kept = (whole?.members ?? []).filter { member in !values.contains { $0.0.wireName == member.key } }
        guard isForm else {
            let merged = JSON(object: kept + values.map { ($0.wireName, $1) })
            return request.sending((values.isEmpty ? whole ?? merged : merged).data, as: mediaType)
        }
        let fields = kept.reduce(Query([])) { fields, member in
            let declared = parameters.first { $0.location == .body && $0.wireName == member.key }?.serialization
            return fields
                + (declared ?? Serialization(style: .deepObject, explodes: true)).query(member.key, member.value)
        }
        guard mediaType != Self.mediaTypes["form"] else { return request.sending(form: fields + Self.query(values)) }
        let typed = values.flatMap { parameter, value -> [Request.Part] in
            guard parameter.serialization.style != .json else {
                return [Request.Part(name: parameter.wireName, content: .json(value.plainText))]
            }
            return parameter.serialization.query(parameter.wireName, value).parts
        }
        return request.sending(parts: fields.parts + typed + uploads)
    }

    /// An escape that is there already stays one.
    private static func encodedLiteral(_ text: String) -> String {
        text.percentEncoded(keeping: "/:@!$&'()*+,;=" + (text.percentDecoded == nil ? "" : "%"))
    }

    private static func encodedSegments(_ text: String) -> String {
        text.split(separator: "/").map { String($0).pathSegment }.joined(separator: "/")
            + (text.hasSuffix("/") ? "/" : "")
    }

    private static func query(_ values: [(ParameterDefinition, JSON)]) -> Query {
        values.reduce([:]) { $0 + $1.0.serialization.query($1.0.wireName, $1.1) }
    }
}
