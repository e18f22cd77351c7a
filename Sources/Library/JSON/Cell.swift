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

    package static var null: Cell {
        let spelling: StaticString = "null"
        return Cell(.null, Bytes(start: spelling.utf8Start, count: spelling.utf8CodeUnitCount))
    }

    /// The value in bytes of its own.
    package var json: JSON { kind == .string ? JSON(String(bytes)) : (try? JSON(parsing: Data(bytes))) ?? .null }

    package var isContainer: Bool { kind == .array || kind == .object }

    /// As ``JSON/plainText``.
    package var plainText: String { kind == .null ? "" : String(bytes) }
}

extension JSON {
    package func withCell<Result>(_ body: (Cell) throws -> Result) rethrows -> Result {
        try document.read { try $0.withCell(at: index, body) }
    }

    package var isContainer: Bool { document.read { $0.isContainer(index) } }

    /// The value as a word of a line or a cell of a file: an array or object as its JSON, and null as nothing.
    package var plainText: String { scalar ?? (kind == .null ? "" : description) }
}

extension Reader {
    @inline(__always)
    func withCell<Result>(at index: Int, _ body: (Cell) throws -> Result) rethrows -> Result {
        let kind = kind(index)
        guard !isContainer(index), !nodes[index].hasEscapes else {
            return try spelling(at: index).withUnsafeBufferPointer { try body(Cell(kind, $0)) }
        }
        let bytes = kind == .string ? unquoted(index) : token(index)
        return try body(Cell(kind, bytes.assumingMemoryBound(to: UInt8.self)))
    }

    /// The bytes of a cell that does not stand in the text as it is meant.
    private func spelling(at index: Int) -> [UInt8] {
        guard isContainer(index) else { return Array(string(index).utf8) }
        var compact: [UInt8] = []
        compact.reserveCapacity(64)
        write(index, to: &compact, level: nil)
        return compact
    }
}
