import Essentials
import JSON
import Text

/// What a cell's bytes spell, found without making a string of them.
extension Bytes {
    /// `true` or `false`, in any letter case.
    var truth: Bool? {
        if count == 4, matches(lowercased: "true") { return true }
        return count == 5 && matches(lowercased: "false") ? false : nil
    }

    /// What stands for "none" among numbers or dates.
    var isMissingMark: Bool {
        switch count {
        case 0: true
        case 1: self[0] == UInt8(ascii: "-")
        case 2...4: ["na", "n/a", "#n/a", "null", "nan"].contains { matches(lowercased: $0) }
        default: false
        }
    }

    private func matches(lowercased word: StaticString) -> Bool {
        word.withUTF8Buffer { elementsEqual($0) { $0.foldedCase == $1 } }
    }

    /// Lends the text without the padding and the full-width digits that a spreadsheet's cell may have.
    func withFigureText<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        let isClean = first != 0x20 && last != 0x20 && !contains(0xEF)
        return try isClean ? body(self) : String(self).trimmed.withASCIIDigits.withBytes(body)
    }

    /// Lends the text in lower case.
    package func withLowercased<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        // The scripts of East Asia, which start with 0xE3 to 0xED, have no letter case.
        guard !contains(where: { (0xC3...0xE2).contains($0) || $0 >= 0xEF }) else {
            return try String(self).lowercased().withBytes(body)
        }
        return try withUnsafeTemporaryAllocation(of: UInt8.self, capacity: count) { lower in
            for position in indices { lower[position] = self[position].foldedCase }
            return try body(Bytes(rebasing: lower[..<count]))
        }
    }
}

extension UInt8 {
    fileprivate var foldedCase: UInt8 { self &- UInt8(ascii: "A") < 26 ? lowercased : self }
}

extension Cell {
    var startsWithLetter: Bool { bytes.first.map { $0.isLetterOrDigit && !$0.isDigit } == true }
}

extension JSON {
    /// The array or object that a text spells.
    package init?(container text: Bytes) {
        guard text.first?.lowercased == UInt8(ascii: "{"), let json = try? JSON(parsing: Data(text)) else { return nil }
        self = json
    }
}
