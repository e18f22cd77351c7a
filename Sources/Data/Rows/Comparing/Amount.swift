import JSON

/// A number with a currency or a percent sign, as banks and spreadsheets write them: `-$1,200.50`, `(€9)`, `12 %`.
package struct Amount: Equatable {
    private static let codes: Set<Substring> = [
        "USD", "EUR", "GBP", "JPY", "CHF", "CAD", "AUD", "CNY", "INR", "SEK", "NOK", "DKK", "円", "元", "kr", "zł",
    ]
    /// Where these are used, a comma parts thousands.
    private static let groupedByComma: Set<Substring> = ["$", "£", "¥", "￥", "円", "USD", "GBP", "JPY"]

    package let number: ExactNumber
    package let unit: String
    let spelling: String

    /// `nil` also where a comma could be a decimal point.
    init?(_ text: String) {
        guard text.utf8.count <= 30 else { return nil }
        var rest = text.filter { !$0.isWhitespace }[...]
        var isNegative = rest.first == "(" && rest.last == ")"
        if isNegative { rest = rest.dropFirst().dropLast() }
        let before = rest.prefix { !$0.isNumber && $0 != "." }
        let digits = rest[before.endIndex...].prefix { $0.isASCII && ($0.isNumber || $0 == "." || $0 == ",") }
        let marks = before + rest[digits.endIndex...]
        isNegative = isNegative || marks.contains("-") || marks.contains("−")
        let unit = marks.filter { !"+-−".contains($0) }[...]
        // With no unit, it is a number whose sign is written as `(45.00)` or `−45`.
        let isSignedNumber = unit.isEmpty && (marks == "−" || (isNegative && marks.isEmpty))
        guard Self.isUnit(unit) || isSignedNumber, marks.count - unit.count <= 1,
            let plain = Self.ungrouped(digits, unit: unit),
            let number = ExactNumber((isNegative ? "-" : "") + plain)
        else { return nil }
        self.number = number
        self.unit = String(unit)
        spelling = text
    }

    /// A sign alone or after a country's letters, as in `US$`, or a currency's code.
    private static func isUnit(_ text: Substring) -> Bool {
        guard let last = text.last else { return false }
        let hasSign = last.isCurrencySymbol && text.count <= 3 && text.dropLast().allSatisfy(\.isUppercase)
        return hasSign || text == "%" || text == "％" || codes.contains(text)
    }

    private static func ungrouped(_ digits: Substring, unit: Substring) -> String? {
        guard digits.contains(",") else { return String(digits) }
        let whole = digits.prefix { $0 != "." }
        let groups = whole.split(separator: ",", omittingEmptySubsequences: false)
        let hasThousands = groups.count > 1 && groups.dropFirst().allSatisfy { $0.count == 3 }
        let isCertain = groups.count > 2 || whole.endIndex < digits.endIndex || groupedByComma.contains(unit)
        return hasThousands && isCertain && !digits[whole.endIndex...].contains(",") ? digits.filter { $0 != "," } : nil
    }
}
