import Endpoints
import ModuleKit
import YAML

/// The `in` of `auth`.
enum KeyPlace: String, CaseIterable {
    case query, header, bearer, basic, cookie

    static let keys: [String] = ["in", "name", "prefix", "user"]

    static func read(_ auth: Section) throws(DocumentError) -> Credential.Place {
        let place: Credential.Place
        let name = try auth.text("name")
        let prefix = try auth.text("prefix") ?? ""
        switch try auth.required("in", auth.choice("in") as KeyPlace?) {
        case .query: return .query(try auth.required("name", name))
        case .bearer: return .bearer
        case .basic: return .basic(user: try auth.text("user") ?? name)
        case .header: place = .header(try auth.required("name", name), prefix: prefix)
        case .cookie: place = .header("Cookie", prefix: try auth.required("name", name) + "=")
        }
        guard Headers.Field(name: name ?? "", value: prefix).isValid else {
            throw auth.mistake(at: "name", "this cannot be sent in a header")
        }
        return place
    }
}
