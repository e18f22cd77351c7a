import Essentials

/// Parses JSON values that stand one after another, as in JSON Lines, from bytes that come piece by piece.
package struct JSONSequenceParser: Sendable {
    /// The start of a value that has not ended yet.
    private var rest: Data = .init()
    /// An unfinished value is tried again only when it has doubled, so that a long one costs no more than twice.
    private var lengthToRetry: Int = 0
    private var linesBefore: Int = 0

    package init() {}

    /// The bytes that are held for want of their value's end.
    package var heldBytes: Int { rest.count }

    /// Goes on after bytes that another parser has read to the end of a value. This one must hold none.
    package mutating func skip(readBy other: JSONSequenceParser) { linesBefore += other.linesBefore }

    /// Returns the values that these bytes complete. With `isEnd`, an unfinished one is an error.
    package mutating func values(adding bytes: Data, isEnd: Bool) throws(JSONError) -> [JSON] {
        if rest.isEmpty { rest = bytes } else { rest.append(bytes) }
        // A live stream's row must not wait for the doubling.
        let endsShortLine = bytes.last == 0x0A && rest.count < 1 << 20
        guard !rest.isEmpty, isEnd || rest.count >= lengthToRetry || endsShortLine else { return [] }
        let document: Document
        let consumed: Int
        do {
            (document, consumed) = try Indexer.indexSequence(rest, isEnd: isEnd)
        } catch {
            throw JSONError(reason: error.reason, line: error.line + linesBefore, column: error.column)
        }
        linesBefore += rest.withUnsafeBytes { UnsafeRawBufferPointer(rebasing: $0[..<consumed]).lineBreakCount }
        rest = Data(rest.dropFirst(consumed))
        lengthToRetry = consumed == 0 && rest.count > 1 << 16 ? rest.count * 2 : 0
        return document.topValues
    }

}

extension JSON {
    /// Parses one value, or several in a row, which it gives as an array. A guard such as `)]}'` may stand before them.
    ///
    /// Unless `allowingScalars`, only objects and arrays count as several, since `1 2` may be anything.
    package init(parsingOneOrSeveral data: Data, allowingScalars: Bool = false) throws(JSONError) {
        do {
            try self.init(parsing: data)
        } catch {
            guard error.reason == .unexpectedByte else { throw error }
            if let prefix = Self.guards.first(where: { data.starts(with: $0.utf8) }) {
                try self.init(parsing: data.dropFirst(prefix.utf8.count))
                return
            }
            var parser = JSONSequenceParser()
            let values = try parser.values(adding: data, isEnd: true)
            guard allowingScalars || values.allSatisfy({ $0.kind == .object || $0.kind == .array }) else { throw error }
            self.init(array: values)
        }
    }

    /// What servers put before JSON to keep a browser from running it as a script.
    private static let guards: [String] = [")]}',", ")]}'", "while(1);", "for(;;);", "for (;;);"]
}
