import Endpoints
import Essentials

/// The checked values of one call, in the API's spelling and in the order typed.
public struct Arguments: Sendable {
    /// Every value under its parameter's name. A member of a keyed parameter is under `name[member]`.
    public private(set) var all: Query
    /// A whole body that the user gave from a file.
    public var body: Data?

    /// Values that are more than text, and those of a command that takes any name, in the order typed.
    package var fields: [(name: String, value: Parameter.Value)] = []

    /// What `--method` and `--form` ask of a command that takes any name.
    package var method: Request.Method?
    package var sendsForm: Bool = false

    /// Makes arguments, as a test of a command does.
    public init(_ values: Query = [:], body: Data? = nil) {
        all = values
        self.body = body
    }

    /// The first value of a parameter. Setting replaces all its values.
    public subscript(name: String) -> String? {
        get { all[name] }
        set {
            all.items.removeAll { $0.name == name }
            if let newValue { all.append(name, newValue) }
        }
    }

    /// The value of a parameter that is required or has a default.
    public func required(_ name: String) throws -> String {
        guard let value = all[name] else { throw InvalidArgument("\(name) is missing") }
        return value
    }

    /// The two halves of a value of the kind ``Parameter/Kind/coordinates``.
    public func coordinates(_ name: String) -> (latitude: String, longitude: String)? {
        guard let parts = all[name]?.split(separator: ","), parts.count == 2 else { return nil }
        return (String(parts[0]), String(parts[1]))
    }

    /// The values as a query, without those that the command uses in another way.
    public func query(except names: String...) -> Query { Query(all.items.filter { !names.contains($0.name) }) }

    /// Throws if `name` is given together with any of `others`.
    public func forbid(_ name: String, with others: String...) throws {
        guard all[name] != nil, let other = others.first(where: { all[$0] != nil }) else { return }
        throw InvalidArgument("give \(name) or \(other), not both")
    }
}
