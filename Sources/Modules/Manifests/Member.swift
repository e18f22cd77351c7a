import Endpoints
import Essentials
import JSON
import ModuleKit
import Text
import YAML

/// A value that was typed as `name[a][b]=value`.
struct Member {
    /// What a parameter's `members` can declare. Any other member is a string.
    enum Kind: String, CaseIterable { case integer, number, boolean, list }

    /// The keys that are still to be nested.
    private var keys: ArraySlice<Substring>
    private let value: String

    static func all(of name: String, in arguments: Arguments) -> [Member] {
        arguments.all.items.filter { $0.name.hasPrefix(name + "[") }.map { item in
            Member(keys: item.name.dropFirst(name.count).split { $0 == "[" || $0 == "]" }[...], value: item.value ?? "")
        }
    }

    /// By path, such as `limits.memory`.
    static func types(declaredIn section: Section) throws(DocumentError) -> [String: Kind] {
        var types: [String: Kind] = [:]
        for (path, name) in try section.pairs("members") {
            guard let kind = Kind(rawValue: name.lowercased()) else {
                throw section.mistake(at: "members", "`\(path)` must be integer, number, boolean or list")
            }
            types[path] = kind
        }
        return types
    }

    /// Nests the members. In a list, the first key of each is its position.
    static func assemble(_ members: [Member], types: [String: Kind], asList isList: Bool) throws -> JSON {
        guard isList else { return try nest(members, at: [], types: types) }
        let elements = try grouped(members).map { key, members in
            guard let position = Int(key) else {
                throw InvalidArgument("a list's members start with a position, as in [0][\(key)]")
            }
            return (position: position, json: try nest(members, at: [], types: types))
        }
        return JSON(array: elements.sorted { $0.position < $1.position }.map(\.json))
    }

    private static func nest(_ members: [Member], at path: [String], types: [String: Kind]) throws -> JSON {
        let groups = grouped(members)
        guard groups.isEmpty else {
            guard !members.contains(where: \.keys.isEmpty) else {
                throw InvalidArgument("`\(path.joined(separator: "."))` is given both a value and members")
            }
            return JSON(object: try groups.map { ($0.key, try nest($0.members, at: path + [$0.key], types: types)) })
        }
        let name = path.joined(separator: ".")
        let values = try members.map { try $0.json(as: types[name], named: name) }
        return values.count == 1 && types[name] != .list ? values[0] : JSON(array: values)
    }

    /// By their first key, in the order typed, and without it.
    private static func grouped(_ members: [Member]) -> [(key: String, members: [Member])] {
        members.compactMap(\.keys.first).distinct().map { key in
            let group = members.filter { $0.keys.first == key }
            return (String(key), group.map { Member(keys: $0.keys.dropFirst(), value: $0.value) })
        }
    }

    private func json(as kind: Kind?, named name: String) throws -> JSON {
        let reader: Parameter.Kind
        switch kind {
        case .integer: reader = .integer()
        case .number: reader = .number()
        case .boolean: reader = .flag()
        case .list, nil: return JSON(value)
        }
        do {
            return try reader.parse(value) { Day.current }.json
        } catch {
            throw InvalidArgument("\(name): \(error)")
        }
    }
}
