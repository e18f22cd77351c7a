import Endpoints
import Foundation

/// An API as the shell knows it. Checking, help, completion and the dry run all read this one declaration.
public struct Module: Sendable {
    /// What users type first, in lower case.
    public let name: String
    /// One line for lists.
    public let summary: String
    /// What else a user should know, for `help`.
    public let notes: String?
    /// The API's address. `{key-suffix}` in it stands for what follows the key's last hyphen.
    public let base: String
    /// The headers of every request.
    public let headers: Headers
    /// The key, if the API takes one.
    public let authentication: Authentication?
    /// How fast requests may be sent.
    public let pace: Pace
    /// How long, in seconds, an answer with no caching headers may be used again.
    public let cacheLifetime: TimeInterval
    /// What the module can do.
    public let commands: Commands

    /// Declares a module.
    public init(
        _ name: String, summary: String, notes: String? = nil, base: String, headers: Headers = [:],
        authentication: Authentication? = nil, pace: Pace = Pace(), cacheLifetime: TimeInterval = 0, commands: Commands
    ) {
        self.name = name
        self.summary = summary
        self.notes = notes
        self.base = base
        self.headers = headers
        self.authentication = authentication
        self.pace = pace
        self.cacheLifetime = cacheLifetime
        self.commands = commands
    }

    package static let keySuffixMark: String = "{key-suffix}"
}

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

/// A module's commands. Written as an array literal, or made one at a time where there are hundreds.
public struct Commands: RandomAccessCollection, ExpressibleByArrayLiteral, Sendable {
    /// The names, which are known without making any command.
    public let names: [String]
    private let make: @Sendable (Int) -> Command

    /// Declares commands that are made on demand, by their position in `names`.
    public init(names: [String], make: @escaping @Sendable (Int) -> Command) {
        self.names = names
        self.make = make
    }

    /// Declares commands that are made already.
    public init(_ commands: [Command]) { self.init(names: commands.map(\.name)) { commands[$0] } }

    /// Declares the commands of a literal.
    public init(arrayLiteral commands: Command...) { self.init(commands) }

    /// Zero.
    public var startIndex: Int { 0 }
    /// The number of commands.
    public var endIndex: Int { names.count }
    /// The command at a position.
    public subscript(position: Int) -> Command { make(position) }
}
