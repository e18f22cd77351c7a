import Text

/// A number as people write it, before it is known which mark is the decimal one: `1,200.50`, `-3,5`, `(€9)`, `12 %`.
struct WrittenNumber {
    enum Marks: Equatable {
        case none
        /// It can be read only with this decimal mark.
        case show(DecimalMark)
        /// One mark before three digits, as in `1,200`, which may as well part thousands.
        case lone(DecimalMark)
    }

    private static let lengthLimit: Int = 48

    /// Its value if a lone mark is the decimal one.
    private(set) var figure: Figure
    let marks: Marks

    init?(_ text: Bytes) {
        if let number = Number(plain: text) {
            self.init(plain: number, spelt: text)
        } else if text.count > Self.lengthLimit {
            return nil
        } else if let infinity = Self.infinity(text) {
            self.init(figure: Figure(infinity), marks: .none)
        } else {
            self.init(decorated: text)
        }
    }

    private init(figure: Figure, marks: Marks) {
        self.figure = figure
        self.marks = marks
    }

    private init?(plain number: Number, spelt text: Bytes) {
        // `12e345` is more likely a hash.
        if case .long = number, !number.approximation.isFinite { return nil }
        let digits = text.drop { !$0.isDigit && $0 != UInt8(ascii: ".") }
        let point = digits.firstIndex(of: UInt8(ascii: "."))
        let isPadded = digits.count > 1 && digits.first == UInt8(ascii: "0") && digits.allSatisfy(\.isDigit)
        figure = Figure(number, codeLength: isPadded ? digits.count : 0)
        marks = point.map { Self.mayPartThousands(at: $0, in: digits) ? .lone(.point) : .show(.point) } ?? .none
    }

    /// With a unit, brackets or a typographer's minus, or with its thousands parted.
    private init?(decorated text: Bytes) {
        let isBracketed = text.first == UInt8(ascii: "(") && text.last == UInt8(ascii: ")")
        let inner = isBracketed ? text.dropFirst().dropLast() : text[...]
        guard var start = inner.firstIndex(where: \.isDigit), let last = inner.lastIndex(where: \.isDigit) else {
            return nil
        }
        // `$.50`, but not `kr.50`.
        let lead = inner[..<start]
        if lead.last.flatMap(DecimalMark.init) != nil, lead.dropLast().last?.isLetterOrDigit != true { start -= 1 }
        guard let (number, marks) = Self.ungrouped(inner[start...last]),
            let (isNegative, unit) = Self.affixes(before: inner[..<start], after: inner[(last + 1)...]),
            !(isNegative && isBracketed)
        else { return nil }
        self.init(figure: Figure(isNegative || isBracketed ? number.negated : number, unit: unit), marks: marks)
        if marks == .lone(.comma), unit?.groupsByComma == true {
            self.init(figure: figure(withDecimal: .point), marks: .show(.point))
        }
    }

    func figure(withDecimal mark: DecimalMark) -> Figure {
        guard marks == .lone(mark.other), case .short(let digits, let scale) = figure.number else { return figure }
        return Figure(Number(digits * Number.powersOfTen[3 - Int(scale)]), unit: figure.unit)
    }

    private static func infinity(_ text: Bytes) -> Number? {
        guard (3...9).contains(text.count), text.last.map({ "fy".utf8.contains($0.lowercased) }) == true else {
            return nil
        }
        let word = String(text).lowercased()
        let isInfinity = ["inf", "infinity"].contains(word.trimmingPrefix("+").trimmingPrefix("-"))
        return isInfinity ? .infinite(isNegative: word.hasPrefix("-")) : nil
    }

    private static func mayPartThousands(at mark: Int, in digits: Slice<Bytes>) -> Bool {
        (1...3).contains(mark - digits.startIndex) && digits.endIndex - mark == 4 && digits.first != UInt8(ascii: "0")
            && digits[(mark + 1)...].allSatisfy(\.isDigit)
    }

    /// The sign and the unit. A minus stands after the digits only beside a unit, as in `€ 5-`.
    private static func affixes(before: Slice<Bytes>, after: Slice<Bytes>) -> (isNegative: Bool, unit: NumberUnit?)? {
        if after.isEmpty, before.isEmpty || before.elementsEqual("-".utf8) { return (!before.isEmpty, nil) }
        let both = (String(decoding: before, as: UTF8.self) + String(decoding: after, as: UTF8.self))
            .unicodeScalars.filter { !$0.properties.isWhitespace }
        let signs = both.filter("+-−".unicodeScalars.contains)
        let name = String(both.filter { !signs.contains($0) })
        let unit = NumberUnit(name)
        guard signs.count <= 1, unit != nil || (name.isEmpty && after.isEmpty) else { return nil }
        return (signs.first.map { $0 != "+" } ?? false, unit)
    }

    /// Reads digits that may have a decimal mark, and marks, spaces or apostrophes between their thousands.
    private static func ungrouped(_ text: Slice<Bytes>) -> (number: Number, marks: Marks)? {
        let lastMark = text.lastIndex { !$0.isDigit }
        let lastKind = lastMark.flatMap { DecimalMark(byte: text[$0]) }
        let isDecimal = lastMark.map { lastKind != nil && !text[..<$0].contains(text[$0]) } ?? false
        let whole = isDecimal ? text[..<(lastMark ?? text.endIndex)] : text
        guard whole.allSatisfy(\.isDigit) || isGrouped(whole) else { return nil }

        let number = withUnsafeTemporaryAllocation(of: UInt8.self, capacity: text.count) { plain in
            var count = 0
            for position in text.indices where text[position].isDigit || position == whole.endIndex {
                plain[count] = text[position].isDigit ? text[position] : UInt8(ascii: ".")
                count += 1
            }
            return Number(plain: Bytes(rebasing: plain[..<count]))
        }
        guard let number else { return nil }
        guard let lastKind, let lastMark else { return (number, .none) }
        guard isDecimal else { return (number, .show(lastKind.other)) }
        let isLone = whole.allSatisfy(\.isDigit) && mayPartThousands(at: lastMark, in: text)
        return (number, isLone ? .lone(lastKind) : .show(lastKind))
    }

    /// Groups of three with one separator between them, or of two before the last, as in India's `12,34,567`.
    private static func isGrouped(_ whole: Slice<Bytes>) -> Bool {
        let first = whole.prefix(while: \.isDigit)
        let separator = whole[first.endIndex...].prefix { !$0.isDigit }
        guard (1...3).contains(first.count), first.first != UInt8(ascii: "0"),
            [",", ".", " ", "'", "’", "\u{A0}", "\u{202F}", "\u{2009}"].contains(where: {
                separator.elementsEqual($0.utf8)
            })
        else { return false }
        var rest = whole[first.endIndex...]
        while rest.starts(with: separator) {
            let group = rest.dropFirst(separator.count).prefix(while: \.isDigit)
            rest = rest[group.endIndex...]
            let isLakh = group.count == 2 && !rest.isEmpty && separator.first == UInt8(ascii: ",") && first.count < 3
            guard group.count == 3 || isLakh else { return false }
        }
        return rest.isEmpty
    }
}

extension Number {
    fileprivate var negated: Number {
        if case .short(let digits, let scale) = self { return .short(digits: -digits, scale: scale) }
        return ("-" + description).withBytes(Number.init(plain:)) ?? self
    }
}
