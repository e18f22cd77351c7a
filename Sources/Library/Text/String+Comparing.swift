extension String {
    /// Whether the texts differ at most in the case of ASCII letters. It makes no lower-case copies.
    @inlinable package func equalsIgnoringCase(_ other: String) -> Bool {
        utf8.count == other.utf8.count && hasSameLetters(as: other)
    }

    @usableFromInline func hasSameLetters(as other: String) -> Bool {
        func isSameLetter(_ first: UInt8, _ second: UInt8) -> Bool {
            first == second
                || (first.lowercased == second.lowercased && first.isLetterOrDigit && second.isLetterOrDigit)
        }
        return withBytes { own in other.withBytes { own.elementsEqual($0, by: isSameLetter) } }
    }

    /// The ASCII letters and digits alone, in lower case, so that `has_more` and `hasMore` are the same name.
    package var lettersAndDigits: String {
        withBytes { bytes in
            String(unsafeUninitializedCapacity: bytes.count) { kept in
                var count = 0
                for byte in bytes where byte.isLetterOrDigit {
                    kept[count] = byte.lowercased
                    count += 1
                }
                return count
            }
        }
    }

    /// The text with the full-width digits and signs of a Japanese keyboard in their ASCII forms.
    package var withASCIIDigits: String {
        // In UTF-8, every full-width form starts with this byte.
        guard utf8.contains(0xEF) else { return self }
        let scalars = unicodeScalars.map { scalar in
            ("＋"..."：").contains(scalar) ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar
        }
        return String(UnicodeScalarView(scalars))
    }

    /// The name of an environment variable that could stand for this name: `api-key` gives `API_KEY`.
    package var asVariable: String {
        String(decoding: uppercased().utf8.map { $0.isLetterOrDigit ? $0 : UInt8(ascii: "_") }, as: UTF8.self)
    }
}

extension StringProtocol {
    /// The text without white space at either end.
    @inlinable package var trimmed: String {
        let whole = String(self)
        // Most texts start and end with a letter or a digit, and need not be taken apart into characters.
        if whole.utf8.first?.isLetterOrDigit == true, whole.utf8.last?.isLetterOrDigit == true { return whole }
        var text = whole.drop(while: \.isWhitespace)
        while text.last?.isWhitespace == true { text = text.dropLast() }
        return String(text)
    }
}
