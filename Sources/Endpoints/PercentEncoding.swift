extension String {
    /// The text with every byte percent-encoded, except those of `kept` and those that mean nothing in a URL.
    public func percentEncoded(keeping kept: String = "") -> String {
        guard !utf8.allSatisfy(\.isUnreserved) else { return self }
        var bytes: [UInt8] = []
        bytes.reserveCapacity(utf8.count * 3)
        for byte in utf8 {
            if byte.isUnreserved || kept.utf8.contains(byte) { bytes.append(byte) } else { bytes += byte.escaped }
        }
        return String(decoding: bytes, as: UTF8.self)
    }

    /// The text as one segment of a URL's path, which it cannot leave by `/`, `?` or `..`.
    public var pathSegment: String {
        self == "." || self == ".." ? replacing(".", with: "%2E") : percentEncoded()
    }
}

extension UInt8 {
    package var isLetterOrDigit: Bool { (self | 0x20) &- 0x61 < 26 || self &- 0x30 < 10 }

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

extension String {
    /// Whether the texts differ at most in the case of ASCII letters. It makes no lower-case copies.
    package func equalsIgnoringCase(_ other: String) -> Bool {
        guard utf8.count == other.utf8.count else { return false }
        return utf8.elementsEqual(other.utf8) {
            $0 == $1 || ($0 ^ $1 == 0x20 && $0.isLetterOrDigit && $1.isLetterOrDigit)
        }
    }
}
