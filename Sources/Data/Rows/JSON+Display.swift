import JSON

extension JSON {
    /// The names that say best what an object is, the best first.
    private static let tellingKeys: [String] = [
        "name", "title", "login", "username", "full_name", "display_name", "label", "main", "value", "text", "email",
        "key", "slug",
        "code", "id",
    ]

    /// The value as people read it: a list with commas between, and nothing for what is empty.
    package var display: String {
        switch kind {
        case .array: elements.lazy.map(\.display).filter { !$0.isEmpty }.joined(separator: ", ")
        case .object: isEmpty ? "" : description
        default: scalar ?? ""
        }
    }

    /// As ``display``, but short enough for a table: an object shows as its telling member, never as JSON.
    package var glance: String {
        switch kind {
        case .array: elements.lazy.map(\.glance).filter { !$0.isEmpty }.joined(separator: ", ")
        case .object:
            tellingMember?.glance
                ?? members.filter { !$0.value.isEmpty }.map { "\($0): \($1.glance)" }.joined(separator: ", ")
        default: scalar ?? ""
        }
    }

    /// What an object is best known by.
    package var tellingMember: JSON? {
        // In a pair of a name and a value, such as a keyword, the name only says of which sort it is.
        let pairValue = member("name") == nil ? nil : member("value").flatMap { $0.text == nil ? nil : $0 }
        return pairValue ?? Self.tellingKeys.lazy.compactMap(member).first { $0.text != nil }
    }
}
