/// A URL's path, written as a string literal. Each interpolated value is encoded, and so stays in its segment.
public struct URLPath: Hashable, Sendable, ExpressibleByStringInterpolation {
    /// Collects the parts of a literal.
    public struct StringInterpolation: StringInterpolationProtocol {
        fileprivate var encoded: String = ""

        /// Starts an empty path.
        public init(literalCapacity: Int, interpolationCount: Int) {}

        /// Adds text as it stands.
        public mutating func appendLiteral(_ literal: String) { encoded += literal }

        /// Adds a value, encoded as one segment.
        public mutating func appendInterpolation(_ value: some CustomStringConvertible) {
            encoded += value.description.pathSegment
        }
    }

    /// The path as it stands in the URL.
    public let encoded: String

    /// Takes a path that is encoded already.
    public init(stringLiteral encoded: String) { self.encoded = encoded }

    /// Takes the parts of a literal.
    public init(stringInterpolation: StringInterpolation) { encoded = stringInterpolation.encoded }
}
