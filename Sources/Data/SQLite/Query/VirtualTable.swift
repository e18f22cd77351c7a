import CSQLite
import JSON
import Text
import Values

/// Shows a ``RowTable`` to SQLite, and spares it the sort for a group and the scans for a join.
final class VirtualTable {
    /// A hidden column with each row's position.
    static let positionColumn: String = "apish position"

    let table: RowTable
    private let values: QueryValues
    /// Whether the query has a `group by`, for which the rows may be handed over in order.
    private let isGrouped: Bool
    /// For each column that is searched or grouped by, the rows that have each of its values.
    private var indexes: [RowsByKey?]
    /// Used again for every search.
    private var key: [UInt8] = []

    init(_ table: RowTable, values: QueryValues, isGrouped: Bool) {
        self.table = table
        self.values = values
        self.isGrouped = isGrouped
        indexes = table.columns.map { _ in nil }
    }

    /// Makes the table known to a connection, which must not outlive it.
    func register(in database: Database) throws {
        try database.check(
            sqlite3_create_module(database.handle, table.name, Self.module, Unmanaged.passUnretained(self).toOpaque()))
    }

    private var schema: String {
        // A table needs a column that can be seen, even if the query reads none.
        let filler = table.columns.allSatisfy(\.isHidden) ? ["\" \""] : []
        let declarations = table.columns.map(\.declaration) + [Self.positionColumn.asSQLName + " HIDDEN"] + filler
        return "CREATE TABLE x(\(declarations.joined(separator: ", ")))"
    }

    /// The positions of the rows for a plan: all if it is 0, searched in column `plan`, or ordered by column `-plan`.
    func positions(forPlan plan: Int32, searching value: OpaquePointer?) -> ArraySlice<Int>? {
        guard plan != 0 else { return nil }
        let position = Int(abs(plan)) - 1
        if indexes[position] == nil { indexes[position] = index(of: table.columns[position]) }
        guard plan > 0 else { return indexes[position].map { ordered($0, by: table.columns[position])[...] } }
        key.removeAll(keepingCapacity: true)
        appendKey(of: values.argument(value), to: &key)
        guard !key.isEmpty, let number = key.withUnsafeBufferPointer({ indexes[position]?.index.number(of: $0) }) else {
            return []
        }
        return indexes[position]?[number]
    }

    private func index(of column: QueryColumn) -> RowsByKey {
        var keys = KeyList()
        for row in 0..<table.rows.count {
            appendKey(of: column.argument(inRow: row), to: &keys.bytes)
            keys.endKey()
        }
        return RowsByKey(keys)
    }

    /// What is the same for all values that SQLite might take as equal, under any affinity. It tests them again itself.
    private func appendKey(of argument: Argument, to key: inout [UInt8]) {
        switch argument {
        case .null: break
        case .number(let number): number.write(to: &key)
        case .spelt: key += ((try? values.groupKey(of: argument))?.text ?? "").utf8
        case .text(let bytes):
            if let number = Number(plain: bytes) { return number.write(to: &key) }
            key += bytes
            key.append(0)
        }
    }

    /// In SQLite's order of a plain column: null, and then numbers or bytes.
    private func ordered(_ groups: RowsByKey, by column: QueryColumn) -> [Int] {
        func value(inRow position: Int) -> SQLValue {
            switch column.argument(inRow: position) {
            case .null: .null
            case .number(let number): SQLValue(number)
            case let other: .text(other.spelling)
            }
        }
        // Among words, `1.0` and `1` share a key, but are two values.
        let distinct = (0..<groups.index.count).flatMap { number -> [(value: SQLValue, rows: ArraySlice<Int>)] in
            let rows = groups[number]
            let first = value(inRow: rows[rows.startIndex])
            guard case .text(let text) = first, text.withBytes(Number.init(plain:)) != nil else {
                return [(first, rows)]
            }
            return Dictionary(grouping: rows, by: value).map { ($0, $1[...]) }
        }
        return distinct.sorted { $0.value.precedes($1.value) }.flatMap(\.rows)
    }

    /// Offers a search by the first column that must equal another table's, and else a scan.
    ///
    /// A constant or a list needs only one scan, which keeps the rows in their order.
    private func plan(_ info: UnsafeMutablePointer<sqlite3_index_info>) {
        let count = Double(max(table.rows.count, 1))
        info.pointee.estimatedCost = count
        info.pointee.estimatedRows = Int64(count)
        guard let position = (0..<info.pointee.nConstraint).first(where: { isSearch($0, in: info) }) else {
            return isGrouped ? offerOrder(info) : ()
        }
        info.pointee.aConstraintUsage[Int(position)].argvIndex = 1
        info.pointee.idxNum = info.pointee.aConstraint[Int(position)].iColumn + 1
        info.pointee.estimatedCost = min(count, 10)
        info.pointee.estimatedRows = Int64(min(count, 10))
    }

    private func isSearch(_ position: Int32, in info: UnsafeMutablePointer<sqlite3_index_info>) -> Bool {
        let constraint = info.pointee.aConstraint[Int(position)]
        let collation = sqlite3_vtab_collation(info, position).map(String.init(cString:))
        var constant: OpaquePointer?
        let isFixed =
            sqlite3_vtab_in(info, position, -1) != 0 || sqlite3_vtab_rhs_value(info, position, &constant) == SQLITE_OK
        return constraint.usable != 0 && constraint.op == SQLITE_INDEX_CONSTRAINT_EQ && !isFixed
            && table.columns.indices.contains(Int(constraint.iColumn))
            && ["BINARY", Spelt.valueCollation].contains(collation)
    }

    /// Offers the rows in the order of the one column that they are grouped by.
    private func offerOrder(_ info: UnsafeMutablePointer<sqlite3_index_info>) {
        // `select distinct` asks for an order too, but should keep that of the rows.
        guard info.pointee.nOrderBy == 1, let term = info.pointee.aOrderBy?.pointee, term.desc == 0,
            sqlite3_vtab_distinct(info) < 2,
            table.columns.indices.contains(Int(term.iColumn)), !table.columns[Int(term.iColumn)].isSpelt
        else { return }
        info.pointee.idxNum = -(term.iColumn + 1)
        info.pointee.orderByConsumed = 1
    }

    /// With no `xCreate`, each module is a table of its own name, and nothing has to be written to declare it.
    private nonisolated(unsafe) static let module: UnsafeMutablePointer<sqlite3_module> = {
        var module = sqlite3_module()
        module.xConnect = { database, owner, _, _, table, _ in
            guard let owner else { return SQLITE_ERROR }
            let code = sqlite3_declare_vtab(
                database, Unmanaged<VirtualTable>.fromOpaque(owner).takeUnretainedValue().schema)
            guard code == SQLITE_OK else { return code }
            let extended = UnsafeMutablePointer<sqlite_table>.allocate(capacity: 1)
            extended.initialize(to: sqlite_table(base: sqlite3_vtab(), owner: owner))
            table?.pointee = UnsafeMutableRawPointer(extended).assumingMemoryBound(to: sqlite3_vtab.self)
            return SQLITE_OK
        }
        module.xDisconnect = { table in
            table?.deallocate()
            return SQLITE_OK
        }
        module.xBestIndex = { table, info in
            if let info { VirtualTable.owner(of: table)?.plan(info) }
            return SQLITE_OK
        }
        RowCursor.setCallbacks(in: &module)
        let stored = UnsafeMutablePointer<sqlite3_module>.allocate(capacity: 1)
        stored.initialize(to: module)
        return stored
    }()

    static func owner(of table: UnsafeMutablePointer<sqlite3_vtab>?) -> VirtualTable? {
        UnsafeRawPointer(table).map {
            Unmanaged<VirtualTable>.fromOpaque($0.load(as: sqlite_table.self).owner).takeUnretainedValue()
        }
    }
}

extension SQLValue {
    fileprivate func precedes(_ other: SQLValue) -> Bool {
        if case .text(let own) = self, case .text(let other) = other {
            return own.utf8.lexicographicallyPrecedes(other.utf8)
        }
        guard let own = number, let other = other.number else { return self == .null && other != .null }
        return own < other
    }
}
