import Essentials
import Text

/// Checks a text against RFC 8259 and notes where each value is, in one pass and without recursion.
///
/// Each step takes an offset and returns the next. State in properties would live in memory, at three times the cost.
struct Indexer {
    /// Held apart, since a buffer works both out again from two optionals at every use.
    private let base: UnsafeRawPointer
    private let count: Int

    /// Indexes a text that is one value.
    static func index(_ data: Data, maximumDepth: Int) throws(JSONError) -> Document {
        try withIndexer(over: data) { indexer, nodes throws(JSONError) in
            let end = try indexer.value(at: indexer.start, into: &nodes, maximumDepth: maximumDepth)
            guard end == indexer.count else { throw indexer.fault(at: end) }
            return end
        }.document
    }

    /// Indexes values that stand one after another, and returns how many bytes they take.
    static func indexSequence(_ data: Data, isEnd: Bool) throws(JSONError) -> (document: Document, consumed: Int) {
        try withIndexer(over: data) { indexer, nodes throws(JSONError) in
            var offset = indexer.start
            while offset < indexer.count {
                let nodesBefore = nodes.count
                do throws(JSONError) {
                    offset = try indexer.valueInSequence(at: offset, into: &nodes, isEnd: isEnd)
                } catch  where error.reason == .cutShort && !isEnd {
                    nodes.truncate(to: nodesBefore)
                    break
                }
            }
            return offset
        }
    }

    private static func withIndexer(over data: Data, _ body: (Indexer, inout UnsafeList<Node>) throws(JSONError) -> Int)
        throws(JSONError) -> (document: Document, consumed: Int)
    {
        guard data.count < Node.offsetLimit else { throw JSONError(reason: .tooLarge, line: 1, column: 1) }
        // Enough for usual data. Pages that stay untouched cost no memory.
        var nodes = UnsafeList<Node>(capacity: data.count / 8 + 2)
        let consumed = data.withUnsafeBytes { bytes in
            Result { () throws(JSONError) in
                guard let base = bytes.baseAddress else { throw JSONError(reason: .cutShort, line: 1, column: 1) }
                return try body(Indexer(base: base, count: bytes.count), &nodes)
            }
        }
        // The document takes the nodes over, and frees them also after a failure.
        return (Document(data: data, owning: nodes), try consumed.get())
    }

    /// The offset of the first value, after any byte-order mark.
    private var start: Int { skipSpace(from: bytes.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0) }

    /// A number or a word has no closing mark, so white space must follow it.
    private func valueInSequence(at start: Int, into nodes: inout UnsafeList<Node>, isEnd: Bool) throws(JSONError)
        -> Int
    {
        let end = try value(at: start, into: &nodes, maximumDepth: JSON.maximumDepth)
        let last = byte(at: end - 1)
        // `lowercased` turns `]` into `}`.
        let isClosed = last <= 0x20 || last.lowercased == UInt8(ascii: "}") || last == UInt8(ascii: "\"")
        guard isClosed || (end == count && isEnd) else { throw fault(at: end) }
        return end
    }

    /// Indexes one value, and returns the offset of whatever follows it and its white space.
    private func value(at start: Int, into shared: inout UnsafeList<Node>, maximumDepth: Int) throws(JSONError) -> Int {
        var nodes = shared
        defer { shared = nodes }
        var offset = start
        // The innermost open container, and the byte that will close it. Its `end` holds its own parent meanwhile.
        var parent = 0
        var closer: UInt8 = 0
        var depth = 0
        repeat {
            if closer == UInt8(ascii: "}") {
                guard byte(at: offset) == UInt8(ascii: "\"") else { throw fault(at: offset) }
                offset = try skip(":", at: skipSpace(from: scalar(at: offset, into: &nodes)))
            }
            // In ASCII, `[` and `{` differ in one bit, and each closing bracket is two past its opening one.
            if byte(at: offset) | 0x20 == UInt8(ascii: "{") {
                guard depth < maximumDepth else { throw fault(.tooDeep, at: offset) }
                nodes.append(Node(containerAt: offset, end: parent))
                parent = nodes.count &- 1
                closer = byte(at: offset) &+ 2
                depth &+= 1
                offset = skipSpace(from: offset &+ 1)
                if byte(at: offset) != closer { continue }
            } else {
                offset = skipSpace(from: try scalar(at: offset, into: &nodes))
            }
            while depth > 0, byte(at: offset) == closer {
                parent = exchange(&nodes[parent].end, with: nodes.count)
                closer = byte(at: nodes[parent].start) &+ 2
                depth &-= 1
                offset = skipSpace(from: offset &+ 1)
            }
            if depth > 0 { offset = try skip(",", at: offset) }
        } while depth > 0
        return offset
    }

    @inline(__always)
    private func scalar(at start: Int, into nodes: inout UnsafeList<Node>) throws(JSONError) -> Int {
        var end = start
        var hasEscapes = false
        if byte(at: start) == UInt8(ascii: "\"") {
            end = endOfPlainText(from: start &+ 1)
            while byte(at: end) != UInt8(ascii: "\"") {
                hasEscapes = hasEscapes || byte(at: end) == UInt8(ascii: "\\")
                // Text in another script is mostly one such character after another.
                repeat { end = try endOfCharacter(at: end) } while byte(at: end) >= 0x80
                end = endOfPlainText(from: end)
            }
            end &+= 1
        } else {
            end = try endOfLiteral(at: start)
        }
        nodes.append(Node(start: start, end: end, hasEscapes: hasEscapes))
        return end
    }

    /// Steps to the next quote, backslash, control character or byte beyond ASCII.
    @inline(__always)
    private func endOfPlainText(from start: Int) -> Int {
        Bytes(start: base.assumingMemoryBound(to: UInt8.self), count: count)
            .skipPlainBlocks(from: start, stoppingAt: UInt8(ascii: "\""), beyondASCII: true)
    }

    /// One character of a string: an escape, or a well-formed sequence of RFC 3629 §4.
    private func endOfCharacter(at start: Int) throws(JSONError) -> Int {
        switch byte(at: start) {
        case UInt8(ascii: "\\") where byte(at: start + 1) == UInt8(ascii: "u"):
            for offset in start + 2..<start + 6 where byte(at: offset).hexValue == nil { throw fault(at: offset) }
            return start + 6
        case UInt8(ascii: "\\"):
            guard byte(at: start + 1).unescaped != nil else { throw fault(at: start + 1) }
            return start + 2
        case 0x20..<0x80:
            return start + 1
        case let lead where (0xC2...0xF4).contains(lead):
            // The second byte's range rules out overlong forms, surrogates and what is past U+10FFFF.
            var allowed: ClosedRange<UInt8> =
                (lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80)...(lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF)
            let end = start + (~lead).leadingZeroBitCount
            for offset in start + 1..<end {
                guard allowed.contains(byte(at: offset)) else { throw fault(.notUTF8, at: offset) }
                allowed = 0x80...0xBF
            }
            return end
        case let other:
            throw fault(other < 0x20 ? .unexpectedByte : .notUTF8, at: start)
        }
    }

    private func endOfLiteral(at start: Int) throws(JSONError) -> Int {
        switch Unicode.Scalar(byte(at: start)) {
        case "t": return try end(of: "true", at: start)
        case "f": return try end(of: "false", at: start)
        case "n": return try end(of: "null", at: start)
        default:
            var offset = byte(at: start) == UInt8(ascii: "-") ? start + 1 : start
            offset = byte(at: offset) == UInt8(ascii: "0") ? offset + 1 : try endOfDigits(from: offset)
            if byte(at: offset) == UInt8(ascii: ".") { offset = try endOfDigits(from: offset + 1) }
            guard byte(at: offset) | 0x20 == UInt8(ascii: "e") else { return offset }
            return try endOfDigits(from: offset + ("+-".utf8.contains(byte(at: offset + 1)) ? 2 : 1))
        }
    }

    private func endOfDigits(from start: Int) throws(JSONError) -> Int {
        var offset = start
        while byte(at: offset).isDigit { offset &+= 1 }
        guard offset > start else { throw fault(at: offset) }
        return offset
    }

    private func end(of word: StaticString, at start: Int) throws(JSONError) -> Int {
        for position in 0..<word.utf8CodeUnitCount where byte(at: start + position) != word.utf8Start[position] {
            throw fault(at: start + position)
        }
        return start + word.utf8CodeUnitCount
    }

    private var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: base, count: count) }

    /// Zero past the end, which no rule accepts.
    @inline(__always)
    private func byte(at offset: Int) -> UInt8 {
        offset < count ? base.load(fromByteOffset: offset, as: UInt8.self) : 0
    }

    @inline(__always)
    private func skipSpace(from start: Int) -> Int {
        var offset = start
        while case let byte = byte(at: offset), byte <= 0x20,
            byte == 0x20 || byte == 0x0A || byte == 0x0D || byte == 0x09
        {
            offset &+= 1
        }
        return offset
    }

    /// Steps over a mark and the space after it.
    @inline(__always)
    private func skip(_ mark: Unicode.Scalar, at offset: Int) throws(JSONError) -> Int {
        guard byte(at: offset) == UInt8(ascii: mark) else { throw fault(at: offset) }
        return skipSpace(from: offset &+ 1)
    }

    @inline(never)
    private func fault(_ reason: JSONError.Reason = .unexpectedByte, at offset: Int) -> JSONError {
        let before = bytes.prefix(offset)
        return JSONError(
            reason: offset < count ? reason : .cutShort,
            line: UnsafeRawBufferPointer(rebasing: before).lineBreakCount + 1,
            column: before.count - (before.lastIndex(of: 0x0A) ?? -1))
    }
}
