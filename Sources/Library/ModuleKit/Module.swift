import Endpoints
import Essentials
import JSON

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

    /// Where the API puts an error in an answer, whatever its status.
    package var errorPaths: [JSONPath] = []
    /// A path below the base, or a whole address, if it is not `/graphql`.
    package var graphQLAddress: String?
    /// What `help` groups it under, such as News.
    public let subject: String?
    /// Whether nothing is sent until the `User-Agent` has an e-mail address.
    package var needsContact: Bool = false

    /// Declares a module.
    public init(
        _ name: String, summary: String, subject: String? = nil, notes: String? = nil, base: String,
        headers: Headers = [:],
        authentication: Authentication? = nil, pace: Pace = Pace(), cacheLifetime: TimeInterval = 0, commands: Commands
    ) {
        self.name = name
        self.summary = summary
        self.subject = subject
        self.notes = notes
        self.base = base
        self.headers = headers
        self.authentication = authentication
        self.pace = pace
        self.cacheLifetime = cacheLifetime
        self.commands = commands
    }

    /// The module, with the places where its API reports an error in spite of a status of success. `MODULE api` looks there.
    public func reportingErrors(at paths: JSONPath...) -> Module {
        var module = self
        module.errorPaths = paths
        return module
    }

    package static let keySuffixMark: String = "{key-suffix}"
}
