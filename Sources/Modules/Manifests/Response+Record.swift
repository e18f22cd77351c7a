import Endpoints
import Formats
import JSON
import ModuleKit
import Text

extension Response {
    /// Whether an empty body is simply no rows, as it is in a format of lines.
    package var mayBeEmpty: Bool { stream != nil || LiveFormats.mediaTypes.contains(mediaType ?? "") }

    /// Throws the API's own words, unless the status is one of success.
    package func requireSuccess(errorPaths: [JSONPath]) throws {
        guard !isSuccess else { return }
        // XML has its reason under its one root.
        let body = (try? json()) ?? (try? decoded())?.whole?.members.first?.value.nonScalar
        throw ResponseError(self, message: body.flatMap { $0.refusal(atAnyOf: errorPaths) ?? $0.errorMessage })
    }

    /// `status`, `headers` and `body`, as `--response` gives them. A cookie's value is a key, and is left out.
    package func asRecord(withBody: Bool) -> JSON {
        let values = Dictionary(grouping: headers.fields) { $0.name.lowercased() }
        let fields = headers.fields.map { $0.name.lowercased() }.distinct().map { name in
            let texts = (values[name] ?? []).map { name == "set-cookie" ? Self.withoutValue($0.value) : $0.value }
            return (name, JSON(texts.joined(separator: ", ")))
        }
        return JSON(
            object: [("status", JSON(status)), ("headers", JSON(object: fields))]
                + (withBody ? [("body", content), ("milliseconds", JSON(Int((seconds * 1000).rounded())))] : []))
    }

    private var content: JSON {
        guard !body.isEmpty else { return .null }
        return (try? json()) ?? (try? text()).map { JSON($0) } ?? ["bytes": JSON(body.count)]
    }

    private static func withoutValue(_ cookie: String) -> String {
        cookie.prefix { $0 != "=" && $0 != ";" } + "=…" + cookie.drop { $0 != ";" }
    }
}

extension JSON {
    /// The words of the first error at one of these paths.
    package func refusal(atAnyOf paths: [JSONPath]) -> String? { paths.lazy.compactMap(refusal).first }

    /// The words of the error at a path, if there is one. With only a flag there, they are found beside it.
    func refusal(at path: JSONPath) -> String? {
        let error = self[path: path]
        guard !error.isEmpty, error.bool != false else { return nil }
        return error.errorMessage ?? errorMessage ?? error.description
    }
}

extension JSON {
    fileprivate var nonScalar: JSON? { scalar == nil ? self : nil }
}
