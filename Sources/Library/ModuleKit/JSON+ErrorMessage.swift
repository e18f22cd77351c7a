import JSON
import Text

extension JSON {
    /// Every reason in an error body, each with its field.
    ///
    /// It knows the shapes of RFC 9457, JSON:API, Django REST framework, FastAPI, GitHub and Google, and those like them.
    public var errorMessage: String? {
        let reasons = ErrorReasons.reasons(in: self, field: nil, depth: 0).distinct()
        let rest = reasons.count - ErrorReasons.limit
        return (reasons.prefix(ErrorReasons.limit) + (rest > 0 ? ["and \(rest) more"] : [])).joinedIfAny("; ")
    }

    /// The words of a body that calls itself an error, whatever its status.
    package var statedError: String? {
        let hasError = ["error", "errors", "fault", "Error", "error_message", "errorMessage"].contains {
            !self[$0].isEmpty && self[$0].bool != false && self[$0].int != 0 && self[$0]["code"].int != 0
        }
        let hasFailed = ["error", "fail", "failed", "failure"].contains(self["status"].text?.lowercased())
        guard hasError || hasFailed || self["ok"].bool == false || self["success"].bool == false else { return nil }
        return errorMessage ?? description
    }

    /// The words of a body that is a refusal and nothing else. A record may well tell of a failure, but it has an `id` or data beside that.
    package var plainRefusal: String? {
        guard member("id") == nil || member("jsonrpc") != nil, let words = statedError else { return nil }
        let isOnlyError = members.allSatisfy { $0.value.isEmpty || ErrorReasons.isAboutError($0.key) }
        let hasOnlyStatus = members.allSatisfy { $0.key == "status" || $0.value.isEmpty }
        return self["ok"].bool == false || self["success"].bool == false
            || (isOnlyError && !hasOnlyStatus && self["status"].text != "failed") ? words : nil
    }
}

private enum ErrorReasons {
    static let limit: Int = 40

    /// Keys whose text is a reason.
    private static let sentences: [String] = [
        "message", "Message", "msg", "title", "error", "Error", "reason", "detail", "details", "description",
        "error_description",
        "error_message", "errorMessage", "faultstring",
    ]
    /// Keys whose lists and objects hold reasons, and that name no field themselves.
    private static let holders: Set<String> = [
        "error", "errors", "detail", "details", "invalid-params", "invalid_params", "violations", "fieldViolations",
        "causes",
        "errorMessages", "messages", "non_field_errors", "innererror", "fault", "field_errors", "fieldErrors", "issues",
    ]
    /// Paths that say which field a reason is about.
    private static let fieldPaths: [JSONPath] = [
        "field", "loc", "param", "parameter", "pointer", "source.pointer", "source.parameter", "propertyPath",
        "property", "target",
    ]
    /// Keys that are neither reasons nor fields.
    private static let bookkeeping: Set<String> = [
        "status", "code", "type", "ok", "success", "id", "timestamp", "path", "instance", "url", "documentation_url",
        "loc",
        "input", "ctx", "schemas", "locations", "copyright",
    ]

    static func isAboutError(_ key: String) -> Bool {
        sentences.contains(key) || holders.contains(key) || bookkeeping.contains(key)
            || ["jsonrpc", "error_code", "request_id"].contains(key)
    }

    static func reasons(in value: JSON, field: String?, depth: Int) -> [String] {
        guard depth < 12 else { return [] }
        switch value.kind {
        case .string: return value.text.map { [labelled($0, field)] } ?? []
        case .array: return value.elements.flatMap { reasons(in: $0, field: field, depth: depth + 1) }
        case .object: return reasons(inObject: value, field: field, depth: depth)
        default: return []
        }
    }

    private static func reasons(inObject object: JSON, field outer: String?, depth: Int) -> [String] {
        let ownField = fieldName(in: object, isNested: depth > 0)
        let texts = (sentences.map { object[$0] } + [object["messageTranslations"]["en"]]).filter { $0.kind == .string }
            .compactMap(\.text)
        // GitHub may give only a field and a code.
        let sentence = texts.distinct().joinedIfAny(": ") ?? ownField.flatMap { _ in object["code"].text }
        let own = sentence.map { [labelled($0, [outer, ownField].joinedIfAny("."))] } ?? []
        let members = object.members.filter {
            !bookkeeping.contains($0.key) || ($0.key != "loc" && sentence == nil && isListOfTexts($0.value))
        }
        let holdsReasons = sentence != nil || members.contains { holders.contains($0.key) && !$0.value.isEmpty }
        let nested = members.flatMap { key, value -> [String] in
            let isContainer = value.kind == .array || value.kind == .object
            if holders.contains(key) { return isContainer ? reasons(in: value, field: outer, depth: depth + 1) : [] }
            // Beside a reason, only a list of sentences can be another field's. Without one, any member is.
            guard !holdsReasons || isListOfTexts(value) else { return [] }
            return reasons(in: value, field: [outer, key].joinedIfAny("."), depth: depth + 1)
        }
        return own + nested
    }

    private static func fieldName(in object: JSON, isNested: Bool) -> String? {
        // At the top, a `name` is the error's own, and a `path` the request's.
        let paths = fieldPaths + (isNested ? ["name", "path"] : [])
        let hasReason = (sentences + ["code"]).contains { object[$0].kind == .string }
        return hasReason ? paths.lazy.compactMap { object[path: $0].texts.joinedIfAny(".") }.first : nil
    }

    private static func isListOfTexts(_ value: JSON) -> Bool { value.kind == .array && value[0].kind == .string }

    private static func labelled(_ text: String, _ field: String?) -> String { field.map { "\($0): \(text)" } ?? text }
}
