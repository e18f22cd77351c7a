import Endpoints

/// How an API takes its key, and where the user keeps it.
public struct Authentication: Sendable {
    /// Where the key goes in a request.
    public let place: Credential.Place
    /// The environment variables to look in, in order.
    public let variables: [String]
    /// Whether no request works without the key.
    public let isRequired: Bool
    /// A sentence on where to get a key.
    public let advice: String?

    /// How to sign in, where tokens come from a provider.
    package var oauth: OAuthSettings?

    /// Declares a key that is found in `variable`, else in one of `fallbacks`.
    public init(
        _ place: Credential.Place, variable: String, fallbacks: [String] = [], isRequired: Bool = true,
        advice: String? = nil
    ) {
        self.place = place
        self.variables = [variable] + fallbacks
        self.isRequired = isRequired
        self.advice = advice
    }

    /// The variable that messages name.
    public var variable: String { variables[0] }
}
