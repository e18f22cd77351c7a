import Text

/// One row, laid out for reading. Whatever is `nil` is left out.
public struct Card: Sendable {
    /// The first line.
    public var title: String?
    /// The line below it.
    public var subtitle: String?
    /// Running text.
    public var paragraphs: [String]
    /// Labelled values.
    public var facts: [(label: String, value: String)]

    /// Makes a card. A paragraph that repeats an earlier one is left out.
    public init(
        title: String?, subtitle: String? = nil, paragraphs: [String?] = [],
        facts: KeyValuePairs<String, String?> = [:]
    ) {
        self.title = title
        self.subtitle = subtitle
        self.paragraphs = paragraphs.compactMap(\.self).distinct()
        self.facts = facts.compactMap { label, value in value.map { (label, $0) } }
    }
}
