/// Something that a command takes, under the API's own name.
public struct Parameter: Sendable {
    /// How a value can be given besides `name=value`.
    public enum Position: Sendable, Equatable {
        /// In no other way.
        case named
        /// As the next plain word.
        case positional
        /// As all remaining plain words, joined by spaces. With `phrases`, `"two words"` keeps its double quotes.
        case words(phrases: Bool)
    }

    /// What a parameter is like, beyond its kind.
    public struct Traits: OptionSet, Sendable {
        /// The bits of the set.
        public let rawValue: Int

        /// Makes a set from its bits.
        public init(rawValue: Int) { self.rawValue = rawValue }

        /// It must be given, unless it has a default.
        public static let required: Traits = .init(rawValue: 1)
        /// It may be given several times, for a list.
        public static let repeatable: Traits = .init(rawValue: 2)
        /// It becomes a part of the URL's path, so it cannot be empty, `.` or `..`.
        public static let inPath: Traits = .init(rawValue: 4)
        /// It belongs to the request's body, so it gives way to a body from a file.
        public static let inBody: Traits = .init(rawValue: 8)
        /// It is an object whose members may be given one by one, as `name[member]=value`.
        public static let keyed: Traits = .init(rawValue: 16)
        /// It is still sent, but completion no longer offers it.
        public static let retired: Traits = .init(rawValue: 32)
    }

    /// The name before `=`.
    public let name: String
    /// The values that it takes.
    public let kind: Kind
    /// One line for `help`.
    public let summary: String
    /// How it can be given without its name.
    public let position: Position
    /// What it is like.
    public let traits: Traits
    /// The value that the command gets when none is typed. Leave out a default that the API applies by itself.
    public let defaultValue: String?
    /// A warning about a value that is sent all the same, such as that of a retired parameter.
    public let warning: (@Sendable (String) -> String?)?

    package let mustBeTyped: Bool

    /// Declares a parameter.
    public init(
        _ name: String, _ kind: Kind = .text, _ summary: String, position: Position = .named, traits: Traits = [],
        default defaultValue: String? = nil, warning: (@Sendable (String) -> String?)? = nil
    ) {
        self.name = name
        self.kind = kind
        self.summary = summary
        self.position = position
        self.traits = traits
        self.defaultValue = defaultValue
        self.warning = warning
        mustBeTyped = traits.contains(.required) && defaultValue == nil
    }

    /// Declares a positional part of the URL's path, which is required unless it has a default.
    public static func segment(
        _ name: String, _ kind: Kind = .text, _ summary: String, default defaultValue: String? = nil
    ) -> Parameter {
        Parameter(name, kind, summary, position: .positional, traits: [.required, .inPath], default: defaultValue)
    }
}
