import Text

extension String {
    private static let entities: [Substring: String] = [
        "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'", "nbsp": " ",
    ]

    /// The text of a piece of HTML, with an empty line for each paragraph.
    package var withoutHTML: String {
        let paragraphs = replacing(/<p\b[^<>]*>/.ignoresCase(), with: "\n\n").replacing(
            /<br\b[^<>]*>/.ignoresCase(), with: "\n")
        let text = paragraphs.replacing(/<\/?[a-zA-Z][^<>]*>/, with: "").replacing(/&(#x?)?(\w{1,8});/) { match in
            guard let mark = match.1 else {
                return Self.entities[match.2] ?? HTMLEntities.scalars[match.2].map { String($0) } ?? String(match.0)
            }
            return UInt32(match.2, radix: mark == "#x" ? 16 : 10).flatMap(Unicode.Scalar.init).map { String($0) }
                ?? String(match.0)
        }
        return text.trimmed
    }
}
