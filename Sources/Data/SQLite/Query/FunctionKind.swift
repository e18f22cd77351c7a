import Text

/// What a function does with its arguments, which decides in what form it gets them.
enum FunctionKind {
    /// It reads spelt values itself.
    case own
    case total
    case text
    case exactMath
    /// Its result has the errors of binary arithmetic.
    case inexactMath
    /// SQLite's functions of a time.
    case time
    case counting
    /// It gives one of its arguments.
    case picking
    case extreme
    case other

    private static let kinds: [String: FunctionKind] = [
        (FunctionKind.own, "day week month year days bool distance"),
        (.total, "sum total avg mean median percentile stddev"),
        (
            .text,
            "lower upper length substr substring replace instr trim ltrim rtrim like glob regexp extract split hex unicode quote group_concat string_agg concat concat_ws unbase64 soundex json"
        ),
        (.exactMath, "abs round ceil ceiling floor trunc sign"),
        (
            .inexactMath,
            "sqrt pow power exp ln log log2 log10 mod sin cos tan asin acos atan atan2 sinh cosh tanh degrees radians"
        ),
        (.time, "date time datetime julianday unixepoch strftime"), (.counting, "count"),
        (.picking, "coalesce ifnull nullif iif lag lead first_value last_value nth_value"), (.extreme, "min max"),
    ].reduce(into: [:]) { kinds, row in
        for name in row.1.split(separator: " ") { kinds[String(name)] = row.0 }
    }

    /// Those of SQLite's and ours that make one value of many rows.
    static let aggregates: Set<String> = .init(
        ["count", "min", "max", "group_concat", "string_agg", "json_group_array", "json_group_object"]
            + kinds.filter { $1 == .total }.keys)

    init(of call: Expression.Call) { self = Self.kinds[call.name] ?? .other }

    func role(ofArgumentAt position: Int, of call: Expression.Call) -> Role {
        switch self {
        case .own, .total: .passing
        case .text: .text
        case .exactMath, .inexactMath: .number
        case .counting: .present
        case .extreme: .extreme
        case .time, .other: .plain
        case .picking:
            call.pickedPositions.contains(position)
                ? (["coalesce", "ifnull"].contains(call.name) ? .present : .passing) : .plain
        }
    }

    /// A modifier such as `unixepoch` says itself what a number is.
    func isTime(argumentAt position: Int, of call: Expression.Call) -> Bool {
        guard self == .time, position == (call.name == "strftime" ? 1 : 0) else { return false }
        guard case .string(let modifier)? = call.arguments.dropFirst(position + 1).first else { return true }
        return !["'unixepoch'", "'julianday'", "'auto'"].contains(modifier.lowercased())
    }
}

extension Expression.Call {
    /// The arguments that may become its result.
    var pickedPositions: [Int] {
        switch (FunctionKind(of: self), name) {
        case (.picking, "iif"): Array(arguments.indices.dropFirst())
        case (.picking, "lag"), (.picking, "lead"), (.picking, "nth_value"), (.picking, "nullif"):
            arguments.indices.filter { $0 != 1 }
        case (.picking, _), (.extreme, _): Array(arguments.indices)
        default: []
        }
    }
}
