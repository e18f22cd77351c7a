import Endpoints
import Essentials
import JSON
import Manifests
import ModuleKit
import Rows

/// The addresses that a description sends its operations to.
struct Servers {
    /// `nil` where the description gives no whole address.
    private(set) var usual: URL?
    private let root: Element
    private let origin: URL?

    init(_ description: Description) {
        root = description.root
        origin = description.address.isFileURL ? nil : description.address
        usual = Self.resolve(rootText, against: origin)
    }

    /// What to write when there is no usual address.
    var standIn: String {
        let path = rootText ?? ""
        return "http://localhost" + (path.hasPrefix("/") && path != "/" ? path.percentEncoded(keeping: "/") : "")
    }

    func own(of operation: Operation) -> URL? {
        Self.resolve(Self.first(in: operation.element) ?? Self.first(in: operation.pathItem), against: origin ?? usual)
    }

    private var rootText: String? {
        guard root.description.isSwagger else { return root.json["servers"].isEmpty ? "/" : Self.first(in: root) }
        let path = root["basePath"].text ?? "/"
        guard let host = root["host"].text?.replacing(/^\/+|\/+$/, with: "") else { return path }
        let scheme = ["https", "http"].first(where: root.json["schemes"].texts.contains) ?? origin?.scheme ?? "https"
        return (host.contains("://") ? host : scheme + "://" + host) + (path.hasPrefix("/") ? path : "/" + path)
    }

    /// The first server that an element names, with its variables at their defaults.
    private static func first(in element: Element) -> String? {
        guard let server = element["servers"].elements.first, let text = server["url"].text else { return nil }
        return Template(text).filled { name in
            let variable = server["variables"][name].json
            return variable["default"].scalar ?? variable["enum"][0].scalar
        }
    }

    private static func resolve(_ text: String?, against base: URL?) -> URL? {
        guard var text else { return nil }
        // By the rules `api.example.com/v1` is a relative path, but no author means that.
        if text.prefix(while: { $0 != "/" }).drop(while: { $0 == "." }).contains(".") { text = "//" + text }
        if text.hasPrefix("//") { text = (base?.scheme ?? "https") + ":" + text }
        return URL(string: text, relativeTo: base).flatMap { URL(web: $0.absoluteString) }
    }
}
