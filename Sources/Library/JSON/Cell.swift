import Essentials
import Text

/// A value's kind and bytes, lent for the length of a call. Reading them makes no `String`.
package struct Cell {
    package let kind: JSON.Kind
    /// A string's content, with its escapes undone. For any other kind, its compact JSON.
    package let bytes: Bytes

    package init(_ kind: JSON.Kind, _ bytes: Bytes) {
        self.kind = kind
        self.bytes = bytes
    }

    /// The value in bytes of its own.
    package var json: JSON { kind == .string ? JSON(String(bytes)) : (try? JSON(parsing: Data(bytes))) ?? .null }
}

extension JSON {
    package func withCell<Result>(_ body: (Cell) throws -> Result) rethrows -> Result {
        try document.read { reader in
            let kind = reader.kind(index)
            if kind == .array || kind == .object { return try description.withBytes { try body(Cell(kind, $0)) } }
            if reader.nodes[index].hasEscapes { return try reader.string(index).withBytes { try body(Cell(kind, $0)) } }
            let bytes = kind == .string ? reader.unquoted(index) : reader.token(index)
            return try body(Cell(kind, bytes.assumingMemoryBound(to: UInt8.self)))
        }
    }

    package var isContainer: Bool { document.read { $0.isContainer(index) } }

    /// The value as a word of a line or a cell of a file: an array or object as its JSON, and null as nothing.
    package var plainText: String { scalar ?? (kind == .null ? "" : description) }
}
