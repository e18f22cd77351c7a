import JSON
import ModuleKit
import Rows
import Text

/// What kinds of value a column has, which decides its type in SQL.
struct ColumnSurvey {
    /// A value as text, and its row, from 1.
    typealias Sample = (text: String, row: Int)

    /// The first string that keeps the column from being numeric.
    private(set) var firstText: Sample?
    private(set) var firstContainer: Sample?
    private(set) var hasBooleans: Bool = false
    private(set) var hasLongIntegers: Bool = false
    /// Its values that 15 digits may not spell.
    private(set) var longFractions: Set<Double> = []
    /// Strings that would otherwise be taken for an array, an object or a Boolean on their way back.
    private(set) var stringsThatSpellJSON: Set<String> = []
    private var numberCount: Int = 0
    /// The strings that start with no digit, and so are plainly no numbers.
    private var wordCount: Int = 0
    /// Those of them that spell `true` or `false`.
    private var truthCount: Int = 0

    var isNumeric: Bool { firstText == nil && firstContainer == nil && (numberCount > 0 || hasBooleans) }
    /// Whether its values are Booleans, which SQL sees as 1 and 0.
    var isBoolean: Bool { isNumeric && numberCount == 0 }
    /// Whether its values are mostly the words `true` and `false`, as a CSV file has them.
    var spellsBooleans: Bool { truthCount > 0 && truthCount * 2 >= wordCount && numberCount == 0 }

    /// The value that makes text of a column whose values are mostly numbers.
    var firstTextAmongNumbers: Sample? {
        guard numberCount > wordCount else { return nil }
        return wordCount > 0 ? firstText : firstContainer
    }

    /// A first value such as `$5`, `1,200` or `1/31/2025`, whose order as text is not its real one.
    var figureAsText: Sample? {
        guard let firstText, case let value = Comparand(firstText.text, zone: .utc) else { return nil }
        let isSortableDate = firstText.text.utf8.prefix(4).allSatisfy(\.isDigit)
        let isFigure = value.unit ?? value.ambiguousNumber ?? value.ambiguousDate != nil
        return isFigure || (value.isMoment && !isSortableDate) ? firstText : nil
    }

    /// Whether its first text is a day with a time.
    var hasTimes: Bool { firstText.map { $0.text.contains(":") && Comparand($0.text, zone: .utc).isMoment } == true }

    /// Takes in a value that stands in this row, and `times` times in all.
    mutating func take(_ value: JSON, inRow row: Int, times: Int) {
        switch value.kind {
        case .null: break
        case .boolean: hasBooleans = true
        case .array, .object: firstContainer = firstContainer ?? (value.plainText, row)
        case .number where value.smallInteger != nil: numberCount += times
        case .number, .string: take(scalar: value, inRow: row, times: times)
        }
    }

    private mutating func take(scalar value: JSON, inRow row: Int, times: Int) {
        let text = value.plainText
        if !value.startsWithLetter, let number = value.paddedNumber {
            numberCount += times
            hasLongIntegers = hasLongIntegers || number.isLongInteger
            if text.utf8.count > 16, case .real(let real) = SQLValue(number) { longFractions.insert(real) }
        } else if !text.isEmpty {
            firstText = firstText ?? (text, row)
            if value.bool != nil { truthCount += times }
            if text.utf8.first?.isDigit == false { wordCount += times }
            if JSON(container: text) != nil || Bool(text) != nil { stringsThatSpellJSON.insert(text) }
        }
    }
}

extension JSON {
    /// As ``spelledNumber``, also with the spaces that a spreadsheet's cell may have around it.
    var paddedNumber: ExactNumber? {
        spelledNumber
            ?? scalar.flatMap { $0.hasPrefix(" ") || $0.hasSuffix(" ") ? JSON($0.trimmed).spelledNumber : nil }
    }
}
