import Text

extension String {
    /// The text with every byte percent-encoded, except those of `kept` and those that mean nothing in a URL.
    public func percentEncoded(keeping kept: String = "") -> String {
        withBytes { bytes in
            guard !bytes.allSatisfy(\.isUnreserved) else { return self }
            var encoded: [UInt8] = []
            encoded.reserveCapacity(bytes.count * 3)
            for byte in bytes {
                let isKept = byte.isUnreserved || kept.utf8.contains(byte)
                if isKept { encoded.append(byte) } else { encoded += byte.escaped }
            }
            return String(decoding: encoded, as: UTF8.self)
        }
    }

    /// The text with its escapes decoded; `nil` if one is malformed, or if they do not spell UTF-8.
    package var percentDecoded: String? {
        var rest = utf8[...]
        var bytes: [UInt8] = []
        while let byte = rest.popFirst() {
            guard byte == UInt8(ascii: "%") else {
                bytes.append(byte)
                continue
            }
            guard let high = rest.popFirst()?.hexValue, let low = rest.popFirst()?.hexValue else { return nil }
            bytes.append(high << 4 | low)
        }
        return String(validating: bytes, as: UTF8.self)
    }

    /// The text as one segment of a URL's path, which it cannot leave by `/`, `?` or `..`.
    public var pathSegment: String {
        self == "." || self == ".." ? replacing(".", with: "%2E") : percentEncoded()
    }
}

extension UInt8 {
    var escaped: [UInt8] {
        func digit(_ value: UInt8) -> UInt8 { value + (value < 10 ? 0x30 : 0x37) }
        return [UInt8(ascii: "%"), digit(self >> 4), digit(self & 15)]
    }

    /// RFC 3986 §2.3.
    var isUnreserved: Bool {
        switch Unicode.Scalar(self) {
        case "-", ".", "_", "~": true
        default: isLetterOrDigit
        }
    }
}
