import CSQLite
import JSON
import Text
import Values

/// A function that apish adds to SQL, or puts in the place of one of SQLite's.
struct SQLFunction {
    /// What a function gives.
    enum Result {
        case value(SQLValue)
        /// Its first argument, untouched.
        case same
        /// A value that SQLite has no type for.
        case spelt(JSON.Kind, String)

        static var null: Result { .value(.null) }

        static func text(_ text: String?) -> Result { .value(text.map(SQLValue.text) ?? .null) }

        static func truth(_ truth: Bool?) -> Result { .value(truth.map { .integer($0 ? 1 : 0) } ?? .null) }

        static func number(_ number: Number?) -> Result { .value(number.map(SQLValue.init) ?? .null) }
    }

    struct Arguments {
        fileprivate let pointers: UnsafeMutableBufferPointer<OpaquePointer?>
        let values: QueryValues

        var count: Int { pointers.count }

        subscript(position: Int) -> Argument { values.argument(pointers[position]) }

        /// An argument as SQLite's own text functions would see it; `nil` for null.
        func text(_ position: Int) -> Bytes? {
            sqlite3_value_text(pointers[position]).map {
                Bytes(start: $0, count: Int(sqlite3_value_bytes(pointers[position])))
            }
        }
    }

    private final class Box {
        let function: SQLFunction
        let values: QueryValues

        init(_ function: SQLFunction, values: QueryValues) {
            self.function = function
            self.values = values
        }
    }

    let name: String
    /// -1 for any number of arguments.
    let arity: Int32
    let body: (Arguments) throws -> Result

    init(_ name: String, _ arity: Int32, body: @escaping (Arguments) throws -> Result) {
        self.name = name
        self.arity = arity
        self.body = body
    }

    func register(in database: Database, values: QueryValues) throws {
        let code = sqlite3_create_function_v2(
            database.handle, name, arity, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
            Unmanaged.passRetained(Box(self, values: values)).toOpaque(),
            { context, count, pointers in
                let box = Unmanaged<Box>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
                box.values.reportingFailure(to: context) {
                    let arguments = Arguments(pointers: .init(start: pointers, count: Int(count)), values: box.values)
                    switch try box.function.body(arguments) {
                    case .value(let value): value.give(to: context)
                    case .same: sqlite3_result_value(context, pointers?.pointee)
                    case .spelt(let kind, let text):
                        text.withBytes { Argument.spelt(Cell(kind, $0), column: nil).give(to: context) }
                    }
                }
            }, nil, nil, { $0.map { Unmanaged<Box>.fromOpaque($0) }?.release() })
        try database.check(code)
    }
}

extension QueryValues {
    func reportingFailure(to context: OpaquePointer?, _ body: () throws -> Void) {
        do { try body() } catch {
            failure = failure ?? error
            sqlite3_result_error(context, "a function failed", -1)
        }
    }

    /// Adds all of apish's functions and collations to a connection, which must not outlive this object.
    func register(in database: Database) throws {
        for function in SQLFunction.ofRoles + SQLFunction.ofOperators + SQLFunction.ofDates + SQLFunction.ofText() {
            try function.register(in: database, values: self)
        }
        try QueryTotal.register(in: database, values: self)
        let own = Unmanaged.passUnretained(self).toOpaque()
        try database.check(
            sqlite3_create_collation(database.handle, Spelt.valueCollation, SQLITE_UTF8, own) {
                order($0, ($2, $1), ($4, $3), asKeys: false)
            })
        try database.check(
            sqlite3_create_collation(database.handle, Spelt.keyCollation, SQLITE_UTF8, own) {
                order($0, ($2, $1), ($4, $3), asKeys: true)
            })
    }
}

private typealias CText = (start: UnsafeRawPointer?, count: Int32)

private func order(_ owner: UnsafeMutableRawPointer?, _ left: CText, _ right: CText, asKeys: Bool) -> Int32 {
    func bytes(_ text: CText) -> Bytes {
        Bytes(start: text.start?.assumingMemoryBound(to: UInt8.self), count: Int(text.count))
    }
    let values = owner.map { Unmanaged<QueryValues>.fromOpaque($0).takeUnretainedValue() }
    return Int32(values?.collate(bytes(left), bytes(right), asKeys: asKeys).rawValue ?? 0)
}

extension Argument {
    func give(to context: OpaquePointer?) {
        switch self {
        case .null: sqlite3_result_null(context)
        case .number(let number): SQLValue(number).give(to: context)
        case .text(let bytes): sqlite_return_copy(context, bytes.baseAddress, bytes.count)
        case .spelt(let cell, let column):
            Spelt.withText(of: cell, column: column?.number ?? Spelt.noColumn) {
                sqlite_return_copy(context, $0.baseAddress, $0.count)
            }
        }
    }
}
