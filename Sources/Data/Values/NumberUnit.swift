import Failures
import Text

/// A currency, or percent. Its spellings are one: `€` and `EUR`.
package struct NumberUnit: Equatable, Sendable, CustomStringConvertible {
    private static let signs: [String: String] = [
        "USD": "$", "US$": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "￥": "¥", "円": "¥", "INR": "₹", "％": "%", "%": "%",
    ]
    private static let codes: Set<String> = [
        "CHF", "CAD", "AUD", "NZD", "CNY", "HKD", "SGD", "KRW", "BRL", "MXN", "ZAR", "SEK", "NOK", "DKK", "PLN", "CZK",
        "HUF", "元", "kr", "kr.", "zł", "Kč",
    ]

    /// Its sign's bytes in one word, so that a number with a unit is still a plain value.
    private let packed: UInt64

    /// A sign alone or after a country's letters, as in `HK$`, or a currency's code.
    init?(_ text: String) {
        let hasSign =
            text.last?.isCurrencySymbol == true && text.count <= 3 && text.dropLast().allSatisfy(\.isUppercase)
        guard let sign = Self.signs[text] ?? (hasSign || Self.codes.contains(text) ? text : nil) else { return nil }
        packed = sign.utf8.reduce(0) { $0 << 8 | UInt64($1) }
    }

    package var description: String {
        withUnsafeBytes(of: packed.bigEndian) { String(decoding: $0.drop { $0 == 0 }, as: UTF8.self) }
    }

    /// Wherever these are used, a comma parts thousands.
    var groupsByComma: Bool { ["$", "£", "¥"].contains(description) }
}

/// Sees to it that the numbers of one total or order are not in two currencies.
package struct UnitWatch: Sendable {
    private(set) var unit: NumberUnit?

    package init() {}

    package mutating func take(_ other: NumberUnit?) throws {
        guard let other else { return }
        if let unit, unit != other { throw Failure(ValueProblem.differentUnits(unit, other)) }
        unit = other
    }
}
