/// A key that prints as the name of its variable, also in `dump` and in a debugger.
public struct Secret: Hashable, Sendable, CustomStringConvertible, CustomReflectable {
    /// The variable that holds the key, such as `NYT_API_KEY`.
    public let name: String
    package let value: String

    /// Wraps a key.
    public init(_ value: String, name: String = "API_KEY") {
        self.name = name
        self.value = value
    }

    /// The variable's name after a dollar sign.
    public var description: String { "$" + name }
    /// A mirror with nothing in it.
    public var customMirror: Mirror { Mirror(self, children: []) }
}
