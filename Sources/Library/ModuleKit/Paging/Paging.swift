/// How a command gets from one page to the next.
public struct Paging: Sendable {
    /// What names a page.
    public enum Style: Hashable, Codable, Sendable {
        /// A parameter counts pages, from `first`.
        case page(String, first: Int)
        /// A parameter counts rows, from `first`.
        case offset(String, first: Int)
        /// A parameter takes the previous page's ``Page/next``.
        case cursor(String)
        /// The previous page's ``Page/next`` is an address.
        case link

        /// The name of the parameter, if the style has one.
        public var parameter: String? {
            switch self {
            case .page(let name, _), .offset(let name, _), .cursor(let name): name
            case .link: nil
            }
        }
    }

    /// What names a page.
    public let style: Style
    /// A second style, which is used when the user types its parameter.
    public let alternative: Style?
    /// The parameter that sets the size of a page.
    public let sizeParameter: String?
    /// The size of a page when none is asked for.
    public let usualSize: Int?
    /// The size that `--all` and `--limit` ask for.
    public let largestSize: Int?
    /// The number of rows after which the API gives no more, whatever its total.
    public let cap: Int?
    /// The most rows that a request may skip, where the API bounds a page's start instead of its end.
    public let mostSkipped: Int?
    /// Whether the API's total is an estimate, so that a list may end short of it.
    public let hasRoughTotal: Bool

    /// Declares the paging.
    public init(
        _ style: Style, or alternative: Style? = nil, sizeParameter: String? = nil, usualSize: Int? = nil,
        largestSize: Int? = nil, cap: Int? = nil, mostSkipped: Int? = nil, hasRoughTotal: Bool = false
    ) {
        self.style = style
        self.alternative = alternative
        self.sizeParameter = sizeParameter
        self.usualSize = usualSize
        self.largestSize = largestSize
        self.cap = cap
        self.mostSkipped = mostSkipped
        self.hasRoughTotal = hasRoughTotal
    }
}
