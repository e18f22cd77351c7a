/// How `where` and `assert` compare.
package enum Operator: String, CaseIterable, Sendable {
    case equal = "="
    case notEqual = "!="
    case less = "<"
    case atMost = "<="
    case greater = ">"
    case atLeast = ">="
    case contains = "~"
    case lacks = "!~"
    case matches
    case among = "in"
    case notAmong = "not in"

    /// Whether it holds exactly where another does not.
    package var isNegation: Bool { [.notEqual, .lacks, .notAmong].contains(self) }

    package var takesList: Bool { self == .among || self == .notAmong }

    func admits(_ order: Ordering) -> Bool {
        switch self {
        case .less: order == .less
        case .atMost: order != .greater
        case .greater: order == .greater
        case .atLeast: order != .less
        default: order == .equal
        }
    }

    /// The one that says the same with the sides exchanged.
    package var mirrored: Operator? {
        switch self {
        case .equal, .notEqual: self
        case .less: .greater
        case .atMost: .atLeast
        case .greater: .less
        case .atLeast: .atMost
        default: nil
        }
    }
}
