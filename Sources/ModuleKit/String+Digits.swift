extension String {
    /// The text with the full-width digits and signs of a Japanese keyboard in their ASCII forms.
    package var withASCIIDigits: String {
        guard utf8.contains(0xEF) else { return self }
        let scalars = unicodeScalars.map { scalar in
            ("＋"..."：").contains(scalar) ? Unicode.Scalar(UInt8(scalar.value - 0xFEE0)) : scalar
        }
        return String(UnicodeScalarView(scalars))
    }
}
