import Failures
import JSON
import Text
import Time
import Values

/// The functions that the ``Translator`` puts into a query.
extension SQLFunction {
    /// One for each ``Role``, which explains them.
    static var ofRoles: [SQLFunction] {
        [
            ofSpelt("apish_present") { $1.isEmpty && !$0.isAmongWords ? .null : .same },
            ofSpelt("apish_plain") { plain($0, $1) },
            ofSpelt("apish_settled") { settled($0, $1) },
            ofSpelt("apish_extreme") { argument, value in
                try checkUnit(of: value, in: argument.column)
                guard value.isStray(among: argument.column) else { return settled(argument, value) }
                throw Failure(ValueProblem.otherKind(argument.spelling, wanted: .likeTheOthers))
            },
            SQLFunction("apish_text", 1) { if case .spelt = $0[0] { .text($0[0].spelling) } else { .same } },
            SQLFunction("apish_match", 1) {
                if case .spelt = $0[0] { .value(try $0.values.groupKey(of: $0[0])) } else { .same }
            },
            SQLFunction("apish_variant", 1) { .text($0.values.variant(of: $0[0])) },
            SQLFunction("apish_rank", 2, body: rank),
            SQLFunction("apish_number", 1) {
                .value(try $0.values.number(of: $0[0]).map { try SQLValue(exactly: $0.number) } ?? .null)
            },
            // A cast says itself that it may round, or take the start of a text.
            SQLFunction("apish_figure", 1) { arguments in
                guard let number = try? arguments.values.number(of: arguments[0])?.number else {
                    return (try? arguments.values.figure(of: arguments[0]))?.isEmpty == true
                        ? .null : .text(try arguments.values.textUnlessAmbiguous(arguments[0]))
                }
                return .value(number.integer.map(SQLValue.integer) ?? .real(number.approximation))
            },
            SQLFunction("apish_rounded", 1) {
                if case .number(let number) = $0[0] { .number(number.rounded(toDigits: 15)) } else { .same }
            },
            SQLFunction("apish_long", 1) { .spelt(.number, String($0[0].spelling.drop { $0 == "0" })) },
        ]
    }

    static var ofOperators: [SQLFunction] {
        [
            SQLFunction("apish_arithmetic", -1, body: arithmetic),
            SQLFunction("apish_compare", 2) {
                .value(try $0.values.compare($0[0], $0[1]).map { .integer($0.rawValue) } ?? .null)
            },
            SQLFunction("apish_among", -1) { arguments in
                var isUnknown = false
                for position in 1..<max(arguments.count, 1) {
                    let isEqual = try arguments.values.isEqual(arguments[0], arguments[position])
                    if isEqual == true { return .truth(true) }
                    isUnknown = isUnknown || isEqual == nil
                }
                return .truth(isUnknown ? nil : false)
            },
        ]
    }

    /// A function that leaves any ordinary value as it is.
    private static func ofSpelt(_ name: String, body: @escaping (Argument, Value) throws -> Result) -> SQLFunction {
        SQLFunction(name, 1) { arguments in
            guard case .spelt = arguments[0] else { return .same }
            return try body(arguments[0], arguments.values.value(of: arguments[0]))
        }
    }

    private static func plain(_ argument: Argument, _ value: Value) -> Result {
        let isText = argument.stringBytes != nil && (argument.isAmongWords || argument.column?.hasCodes == true)
        switch value {
        case .empty where !argument.isAmongWords: return .null
        case .number(let figure) where !isText: return .number(figure.number)
        case .truth(let truth) where !argument.isAmongWords: return .truth(truth)
        default: return .text(argument.spelling)
        }
    }

    /// Numbers become SQLite's own, so that they stand in order with those that were worked out.
    private static func settled(_ argument: Argument, _ value: Value) -> Result {
        switch value {
        case .number where argument.column?.hasLongNumbers != false || argument.column?.hasCodes == true: .same
        case .number, .truth, .empty: plain(argument, value)
        case .text: .text(argument.spelling)
        case .moment, .container: .same
        }
    }

    /// As `sort` has it, text stands behind numbers and dates in either direction.
    private static func rank(_ arguments: Arguments) throws -> Result {
        let argument = arguments[0]
        if case .text(let bytes) = argument, let moment = Moment(bytes, zone: arguments.values.zone) {
            return .value(moment.rank)
        }
        guard case .spelt = argument else { return .same }
        let value = try arguments.values.value(of: argument)
        try checkUnit(of: value, in: argument.column)
        switch value {
        case .moment(let moment) where !argument.isAmongWords: return .value(moment.rank)
        case .number(let figure) where !argument.isAmongWords:
            return argument.column?.hasLongNumbers == true ? .same : .number(figure.number)
        case _ where value.isStray(among: argument.column) && arguments[1].spelling == "1": return .null
        default: return plain(argument, value)
        }
    }

    private static func checkUnit(of value: Value, in column: QueryColumn?) throws {
        if case .number(let figure) = value { try column?.units.take(figure.unit) }
    }

    /// The first argument has the operators, which are applied from left to right.
    private static func arithmetic(_ arguments: Arguments) throws -> Result {
        guard arguments.count > 1, let marks = arguments.text(0), marks.count == arguments.count - 2 else {
            return .null
        }
        var result = try arguments.values.number(of: arguments[1])
        for (position, mark) in marks.enumerated() {
            let operand = try arguments.values.number(of: arguments[position + 2])
            guard let left = result, let operand, let operation = Arithmetic(sign: mark) else {
                result = nil
                continue
            }
            var units = UnitWatch()
            if operation == .plus || operation == .minus {
                for unit in [left.unit, operand.unit] { try units.take(unit) }
            }
            result = try operation.apply(left.number, operand.number).map {
                Figure($0, unit: left.unit ?? operand.unit)
            }
        }
        return .number(result?.number)
    }
}

extension QueryValues {
    /// A date whose order nothing shows is still a key, by its spelling.
    func groupKey(of argument: Argument) throws -> SQLValue { (try? match(of: argument)) ?? .text(argument.spelling) }

    fileprivate func textUnlessAmbiguous(_ argument: Argument) throws -> String {
        _ = try figure(of: argument)
        return argument.spelling
    }
}

extension Argument {
    fileprivate var isAmongWords: Bool { column?.reading.kind == .words }
}

extension Value {
    /// Whether it is text in a column of numbers or dates.
    fileprivate func isStray(among column: QueryColumn?) -> Bool {
        switch self {
        case .text, .container, .truth: column?.reading.kind.isFigures == true
        case .empty, .number, .moment: false
        }
    }
}

extension Moment {
    /// In microseconds, of which the years 1 to 9999 fit an integer.
    fileprivate var rank: SQLValue { .integer(seconds * 1_000_000 + nanoseconds / 1000) }
}
