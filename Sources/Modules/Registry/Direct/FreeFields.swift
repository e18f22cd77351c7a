import Endpoints
import JSON
import Manifests
import ModuleKit
import Rows
import Text

/// The `name=value`, `name:=JSON` and `name@FILE` of a request that declares none.
struct FreeFields {
    /// A value, with the keys of `a[b][c]` that are still to be nested. An empty key adds to a list.
    private typealias Leaf = (keys: ArraySlice<String>, value: JSON)

    private let arguments: Arguments

    init(_ arguments: Arguments) { self.arguments = arguments }

    private var hasUploads: Bool { arguments.fields.contains(where: \.value.isUpload) }

    private var pairs: Query { arguments.fields.reduce(into: [:]) { $0.append($1.name, $1.value.json.plainText) } }

    /// Puts the fields into a read's query, or into a write's body.
    func added(to request: Request) throws -> Request {
        guard !arguments.fields.isEmpty else { return request }
        if request.method.isRead {
            guard !hasUploads else {
                throw InvalidArgument("a file goes with a write, and this is a \(request.method)")
            }
            var read = request
            read.url = request.url.adding(pairs)
            return read
        }
        guard arguments.body == nil else {
            throw InvalidArgument("give the body whole or as name=value, not both; --query adds to the address")
        }
        if hasUploads { return request.sending(parts: arguments.fields.map(Self.part)) }
        return arguments.sendsForm
            ? request.sending(form: pairs) : request.sending(try object().data, as: "application/json")
    }

    /// The fields as a JSON object. A name that is given several times makes a list.
    func object() throws -> JSON {
        guard !hasUploads else { throw InvalidArgument("a file cannot be a part of JSON") }
        guard !arguments.fields.isEmpty else { return JSON(object: []) }
        return try Self.nest(arguments.fields.map { (Self.keys(of: $0.name), $0.value.json) }, named: "")
    }

    private static func part(name: String, value: Parameter.Value) -> Request.Part {
        switch value.meaning {
        case .upload: Request.Part(name: name, content: .file(path: value.text))
        case .json(let json): Request.Part(name: name, content: .json(json.description))
        default: Request.Part(name: name, content: .text(value.text))
        }
    }

    /// `a[b][]` gives `a`, `b` and an empty key. A name with unmatched brackets is one key.
    private static func keys(of name: String) -> ArraySlice<String> {
        let pieces = name.split(separator: "[", omittingEmptySubsequences: false)
        guard pieces.dropFirst().allSatisfy({ $0.hasSuffix("]") }) else { return [name] }
        return (pieces.prefix(1).map(String.init) + pieces.dropFirst().map { String($0.dropLast()) })[...]
    }

    /// Groups leaves by their next key. Empty keys, or the keys 0, 1, 2… in order, make a list.
    private static func nest(_ leaves: [Leaf], named name: String) throws -> JSON {
        let keys = leaves.compactMap(\.keys.first).distinct()
        guard !keys.isEmpty else { return leaves.count == 1 ? leaves[0].value : JSON(array: leaves.map(\.value)) }
        guard leaves.allSatisfy({ !$0.keys.isEmpty }), keys == [""] || !keys.contains("") else {
            throw InvalidArgument("give \(name) whole, as a list or by its members, in one way only")
        }
        let inner = leaves.map { Leaf($0.keys.dropFirst(), $0.value) }
        guard keys != [""] else { return JSON(array: try inner.map { try nest([$0], named: name) }) }
        let groups = Dictionary(grouping: leaves.indices) { leaves[$0].keys.first }
        let members = try keys.map { key in (key, try nest((groups[key] ?? []).map { inner[$0] }, named: key)) }
        let isList = !name.isEmpty && keys == keys.indices.map(String.init)
        return isList ? JSON(array: members.map(\.1)) : JSON(object: members)
    }
}
