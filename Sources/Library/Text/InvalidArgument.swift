/// The user's mistake in a value, or in a combination of values.
public struct InvalidArgument: Error, CustomStringConvertible {
    /// What is wrong, as a phrase without a full stop.
    public let description: String
    /// The nearest valid value, if one is near.
    public let suggestion: String?

    /// Makes the error.
    public init(_ description: String, suggestion: String? = nil) {
        self.description = description
        self.suggestion = suggestion
    }
}
