/// A module's commands. Written as an array literal, or made one at a time where there are hundreds.
public struct Commands: RandomAccessCollection, ExpressibleByArrayLiteral, Sendable {
    /// The names, which are known without making any command.
    public let names: [String]
    /// Finds a command by another name that it answers to, but is not listed under.
    package var positionOfAlias: @Sendable (String) -> Int? = { _ in nil }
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

    /// The position of the first command.
    public var startIndex: Int { 0 }
    /// The number of commands.
    public var endIndex: Int { names.count }
    /// The command at a position.
    public subscript(position: Int) -> Command { make(position) }
}
