import Essentials
import Text

extension JSON: CustomStringConvertible {
    /// The value as compact JSON, with keys, digits and escapes as they were parsed.
    public var description: String { String(decoding: data, as: UTF8.self) }

    /// The ``description`` in UTF-8, as a request's body or a `JSONDecoder` takes it.
    public var data: Data {
        var bytes: [UInt8] = []
        write(to: &bytes)
        return Data(bytes)
    }

    /// Appends the value: compact, or else one member a line, starting at this level of indentation.
    package func write(to bytes: inout [UInt8], indentation level: Int? = nil) {
        document.read { $0.write(index, to: &bytes, level: level) }
    }

    package static func write(string: String, to bytes: inout [UInt8]) {
        string.withBytes { write(string: $0, to: &bytes) }
    }

    static func write(string: Bytes, to bytes: inout [UInt8]) {
        bytes.append(UInt8(ascii: "\""))
        for byte in string {
            switch byte {
            case UInt8(ascii: "\""), UInt8(ascii: "\\"): bytes += [UInt8(ascii: "\\"), byte]
            case 0x0A: bytes += "\\n".utf8
            case 0x09: bytes += "\\t".utf8
            case ..<0x20: bytes += ((byte < 16 ? "\\u000" : "\\u00") + String(byte, radix: 16)).utf8
            default: bytes.append(byte)
            }
        }
        bytes.append(UInt8(ascii: "\""))
    }
}

extension Reader {
    func write(_ index: Int, to output: inout [UInt8], level: Int?) {
        guard isContainer(index) else { return output.append(contentsOf: token(index)) }
        let opener = firstByte(index)
        let end = nodes[index].end
        let inner = level.map { $0 + 1 }
        output.append(opener)
        var child = index + 1
        while child < end {
            if child > index + 1 { output.append(UInt8(ascii: ",")) }
            startLine(in: &output, level: inner)
            if opener == UInt8(ascii: "{") {
                output.append(contentsOf: token(child))
                output.append(UInt8(ascii: ":"))
                if level != nil { output.append(UInt8(ascii: " ")) }
                child += 1
            }
            write(child, to: &output, level: inner)
            child = next(after: child)
        }
        if end > index + 1 { startLine(in: &output, level: level) }
        // In ASCII, each closing bracket is two past its opening one.
        output.append(opener + 2)
    }

    private func startLine(in output: inout [UInt8], level: Int?) {
        guard let level else { return }
        output.append(0x0A)
        output.append(contentsOf: repeatElement(UInt8(ascii: " "), count: level * 2))
    }
}

extension Bytes {
    var needsJSONEscapes: Bool {
        // Counted to the end, since the compiler then looks at many bytes at once.
        reduce(0 as UInt8) { $0 | ($1 < 0x20 ? 1 : 0) | ($1 == 0x22 ? 1 : 0) | ($1 == 0x5C ? 1 : 0) } != 0
    }
}
