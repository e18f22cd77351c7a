import Essentials
import Text

/// A JSON value that keeps the order of keys and every digit.
///
/// A value is a position in the bytes that were parsed, so taking a part of it copies nothing.
/// Reading never fails: what is missing, or of another kind, is null, `nil` or empty.
///
/// ```swift
/// let title = try JSON(parsing: body)["docs"][0]["title"].text
/// ```
public struct JSON: Sendable {
    /// The six kinds of value.
    public enum Kind: String, Sendable, BitwiseCopyable { case null, boolean, number, string, array, object }

    /// The deepest nesting that is parsed.
    public static let maximumDepth: Int = 512

    let document: Document
    var index: Int

    init(document: Document, index: Int) {
        self.document = document
        self.index = index
    }

    /// Parses UTF-8, which may start with a byte-order mark.
    public init(parsing data: Data) throws(JSONError) {
        self.init(document: try Indexer.index(data, maximumDepth: Self.maximumDepth), index: 0)
    }

    /// Parses text.
    public init(parsing text: String) throws(JSONError) {
        try self.init(parsing: Data(text.utf8))
    }

    /// The kind of this value.
    public var kind: Kind { document.read { $0.kind(index) } }

    /// The value under a key, or `nil` where there is no such key. The subscript gives null instead.
    public func member(_ key: String) -> JSON? {
        document.read { $0.member(key, of: index) }.map { JSON(document: document, index: $0) }
    }

    /// The value under a key, else null.
    public subscript(key: String) -> JSON { member(key) ?? .null }

    /// The element at a position from 0, else null.
    public subscript(position: Int) -> JSON { element(position) ?? .null }

    /// The elements of an array; none for any other kind.
    public var elements: [JSON] {
        document.read {
            $0.kind(index) == .array ? $0.children(of: index).map { JSON(document: document, index: $0) } : []
        }
    }

    /// The keys and values of an object, in order; none for any other kind.
    public var members: [(key: String, value: JSON)] {
        guard kind == .object else { return [] }
        return document.read { reader in
            let children = Array(reader.children(of: index))
            return stride(from: 0, to: children.count, by: 2).map {
                (reader.string(children[$0]), JSON(document: document, index: children[$0 + 1]))
            }
        }
    }

    /// A string's content, or the spelling of a number or Boolean. `nil` for the other kinds.
    public var scalar: String? {
        document.read { reader in
            switch reader.kind(index) {
            case .string: reader.string(index)
            case .number, .boolean: String(decoding: reader.token(index), as: UTF8.self)
            case .null, .array, .object: nil
            }
        }
    }

    /// The ``scalar`` without white space around it, or `nil` if nothing is left: APIs often send `""` for "none".
    public var text: String? {
        guard let text = scalar?.trimmed, !text.isEmpty else { return nil }
        return text
    }

    /// A whole number, also one sent as a string.
    public var int: Int? { scalar.flatMap { Int($0) } }

    /// A finite number, also one sent as a string.
    public var double: Double? { scalar.flatMap { Double($0) }.flatMap { $0.isFinite ? $0 : nil } }

    /// A Boolean, also one sent as a string.
    public var bool: Bool? { scalar.flatMap { Bool($0.lowercased()) } }

    /// Whether this is null, `""`, `[]` or `{}`.
    public var isEmpty: Bool {
        switch kind {
        case .null: true
        case .string: document.read { $0.token(index).count == 2 }
        case .array, .object: document.read { $0.nodes[index].end == index + 1 }
        case .number, .boolean: false
        }
    }

    /// The line of the parsed text on which this value starts, from 1.
    package var line: Int {
        document.read { $0.bytes[..<$0.nodes[index].start].count { $0 == 0x0A } + 1 }
    }

    /// The line of the key that this value stands under. Only for a value that is a member of an object.
    package var keyLine: Int { JSON(document: document, index: max(index - 1, 0)).line }

    func element(_ position: Int) -> JSON? {
        document.read { $0.element(position, of: index) }.map { JSON(document: document, index: $0) }
    }
}
