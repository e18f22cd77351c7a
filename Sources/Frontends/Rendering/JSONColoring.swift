extension Style {
    /// JSON text with its keys, strings and other values in colours of their own.
    package func coloringJSON(_ text: String) -> String {
        guard hasColor else { return text }
        let quote = UInt8(ascii: "\"")
        var rest = text.utf8[...]
        var colored = ""
        while let first = rest.first {
            let isPunctuation = { (byte: UInt8) in byte <= 0x20 || "{}[],:".utf8.contains(byte) }
            let token =
                first == quote
                ? Self.string(atStartOf: rest)
                : rest.prefix { $0 != quote && isPunctuation($0) == isPunctuation(first) }
            rest = rest[token.endIndex...]
            let piece = String(Substring(token))
            if first == quote {
                colored += rest.first == UInt8(ascii: ":") ? accent(piece) : string(piece)
            } else {
                colored += isPunctuation(first) ? piece : piece == "null" ? dim(piece) : caution(piece)
            }
        }
        return colored
    }

    private static func string(atStartOf bytes: Substring.UTF8View) -> Substring.UTF8View {
        var rest = bytes.dropFirst()
        while let byte = rest.popFirst(), byte != UInt8(ascii: "\"") {
            if byte == UInt8(ascii: "\\") { rest = rest.dropFirst() }
        }
        return bytes[..<rest.startIndex]
    }
}
