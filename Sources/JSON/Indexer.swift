import Foundation

/// Why some bytes are not JSON.
public struct JSONError: Error, Equatable, CustomStringConvertible {
    package enum Reason: Sendable { case cutShort, unexpectedByte, notUTF8, tooDeep, tooLarge }

    package let reason: Reason
    /// The line of the fault, from 1.
    public let line: Int
    /// The byte of the fault within its line, from 1.
    public let column: Int

    package var summary: String {
        switch reason {
        case .cutShort: "the JSON is cut short"
        case .unexpectedByte: "the text is not valid JSON"
        case .notUTF8: "the text is not UTF-8"
        case .tooDeep: "the JSON is nested deeper than \(JSON.maximumDepth) levels"
        case .tooLarge: "the JSON is larger than 2 GB"
        }
    }

    /// The fault and its place.
    public var description: String { "\(summary) (line \(line), column \(column))" }
}

/// Checks a text against RFC 8259 and notes where each value is, in one pass and without recursion.
struct Indexer {
    private let bytes: UnsafeRawBufferPointer
    private var offset: Int = 0
    private var nodes: [Document.Node] = []
    /// The containers that have not closed yet, each with the byte that will close it.
    private var open: [(node: Int, closer: UInt8)] = []

    static func index(_ data: Data, maximumDepth: Int) throws(JSONError) -> Document {
        let nodes = data.withUnsafeBytes { bytes in
            var indexer = Indexer(bytes: bytes)
            return Result { () throws(JSONError) in try indexer.run(maximumDepth: maximumDepth) }
        }
        return Document(data: data, nodes: try nodes.get())
    }

    private mutating func run(maximumDepth: Int) throws(JSONError) -> [Document.Node] {
        guard bytes.count < Document.Node.escapeFlag else { throw fault(.tooLarge) }
        // Enough for usual data, so the index is not copied as it grows. Pages left untouched cost no memory.
        nodes.reserveCapacity(bytes.count / 8 + 1)
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { offset = 3 }
        repeat {
            if open.last?.closer == UInt8(ascii: "}") { try key() }
            let first = skipSpace()
            if first == UInt8(ascii: "[") || first == UInt8(ascii: "{") {
                guard open.count < maximumDepth else { throw fault(.tooDeep) }
                open.append((nodes.count, first + 2))
                nodes.append(Document.Node(start: UInt32(offset), extent: 0))
                offset += 1
                if skipSpace() != first + 2 { continue }
            } else {
                try scalar(startingWith: first)
            }
            try finishValue()
        } while !open.isEmpty
        guard offset == bytes.count else { throw fault() }
        return nodes
    }

    /// Closes the containers that end here, and steps over the comma before the next value.
    private mutating func finishValue() throws(JSONError) {
        while true {
            let byte = skipSpace()
            guard let container = open.last else { return }
            guard byte == container.closer else { return try expect(",") }
            nodes[container.node].extent = UInt32(nodes.count)
            open.removeLast()
            offset += 1
        }
    }

    private mutating func key() throws(JSONError) {
        guard skipSpace() == UInt8(ascii: "\"") else { throw fault() }
        try scalar(startingWith: UInt8(ascii: "\""))
        _ = skipSpace()
        try expect(":")
    }

    @inline(__always)
    private mutating func scalar(startingWith first: UInt8) throws(JSONError) {
        let start = offset
        var flag: UInt32 = 0
        switch Unicode.Scalar(first) {
        case "\"": flag = try string() ? Document.Node.escapeFlag : 0
        case "t": try word("true")
        case "f": try word("false")
        case "n": try word("null")
        default: try number()
        }
        nodes.append(Document.Node(start: UInt32(start), extent: UInt32(offset) | flag))
    }

    /// Returns whether the string has an escape.
    private mutating func string() throws(JSONError) -> Bool {
        var hasEscapes = false
        offset += 1
        while true {
            skipPlainText()
            switch current {
            case UInt8(ascii: "\""):
                offset += 1
                return hasEscapes
            case UInt8(ascii: "\\"):
                hasEscapes = true
                try escape()
            case 0x80...: try multibyteCharacter()
            case 0x20...: offset += 1
            default: throw fault()
            }
        }
    }

    /// Steps, eight bytes at a time, to the next quote, backslash, control character or byte beyond ASCII.
    @inline(__always)
    private mutating func skipPlainText() {
        let ones: UInt64 = 0x0101_0101_0101_0101
        while offset &+ 8 <= bytes.count {
            let word = UInt64(littleEndian: bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self))
            // Subtracting sets a byte's top bit where it was zero, or below a space.
            let (quotes, backslashes) = ((word ^ ones &* 0x22) &- ones, (word ^ ones &* 0x5C) &- ones)
            let special = (quotes | backslashes | (word &- ones &* 0x20) | word) & ones &* 0x80
            offset &+= special.trailingZeroBitCount / 8
            if special != 0 { return }
        }
    }

    private mutating func escape() throws(JSONError) {
        offset += 1
        guard take("u") else { return try expect { $0.unescaped != nil } }
        for _ in 0..<4 { try expect { $0.hexValue != nil } }
    }

    /// The well-formed sequences of RFC 3629 §4.
    private mutating func multibyteCharacter() throws(JSONError) {
        let lead = current
        guard (0xC2...0xF4).contains(lead) else { throw fault(.notUTF8) }
        var allowed: ClosedRange<UInt8> =
            (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)...(lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
        for _ in 1..<(~lead).leadingZeroBitCount {
            offset += 1
            guard allowed.contains(current) else { throw fault(.notUTF8) }
            allowed = 0x80...0xBF
        }
        offset += 1
    }

    private mutating func number() throws(JSONError) {
        _ = take("-")
        if !take("0") { try digits() }
        if take(".") { try digits() }
        if take("e") || take("E") {
            _ = take("+") || take("-")
            try digits()
        }
    }

    private mutating func digits() throws(JSONError) {
        try expect(\.isDigit)
        while current.isDigit { offset += 1 }
    }

    private mutating func word(_ text: String) throws(JSONError) {
        for byte in text.utf8 { try expect { $0 == byte } }
    }

    /// Zero past the end, which no rule accepts.
    private var current: UInt8 { offset < bytes.count ? bytes[offset] : 0 }

    @inline(__always)
    private mutating func skipSpace() -> UInt8 {
        while true {
            let byte = current
            guard byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09 else { return byte }
            offset &+= 1
        }
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard current == UInt8(ascii: scalar) else { return false }
        offset += 1
        return true
    }

    private mutating func expect(_ scalar: Unicode.Scalar) throws(JSONError) {
        guard take(scalar) else { throw fault() }
    }

    private mutating func expect(_ isAllowed: (UInt8) -> Bool) throws(JSONError) {
        guard isAllowed(current) else { throw fault() }
        offset += 1
    }

    private func fault(_ reason: JSONError.Reason = .unexpectedByte) -> JSONError {
        let before = bytes[..<offset]
        return JSONError(
            reason: offset < bytes.count ? reason : .cutShort, line: before.count { $0 == 0x0A } + 1,
            column: offset - (before.lastIndex(of: 0x0A) ?? -1))
    }
}
