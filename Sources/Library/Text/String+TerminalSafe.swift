extension String {
    /// The text with nothing in it that a terminal would act on. Line breaks and tabs stay.
    package var terminalSafe: String {
        guard mayHoldControls else { return self }
        var result = ""
        for scalar in unicodeScalars where scalar != "\r" {
            result.unicodeScalars.append(scalar.controlsTerminal ? "\u{FFFD}" : scalar)
        }
        return result
    }

    /// The text as one line that is safe for a terminal, with no space at either end.
    package var singleLine: String {
        guard mayHoldControls || utf8.first == 0x20 || utf8.last == 0x20 else { return self }
        let words = split { $0.isNewline || $0 == "\t" || $0 == " " }
        return words.joined(separator: " ").terminalSafe
    }

    /// In UTF-8, every scalar that controls a terminal starts with one of these bytes.
    private var mayHoldControls: Bool {
        withBytes { $0.contains { $0 < 0x20 || $0 == 0x7F || $0 == 0xC2 || $0 == 0xE2 } }
    }
}

extension Unicode.Scalar {
    /// Control characters, and the overrides that would reverse the rest of a line.
    fileprivate var controlsTerminal: Bool {
        switch value {
        case 0x09, 0x0A: false
        case 0..<0x20, 0x7F...0x9F, 0x202A...0x202E, 0x2066...0x2069: true
        default: false
        }
    }
}
