import CSQLite
import JSON
import ModuleKit
import Rows
import Text

/// Rows as a virtual table, which copies none of them.
final class RowTable {
    let name: String
    let results: Results
    private(set) var columns: [QueryColumn] = []
    private(set) var rows: [JSON] = []
    private var fewValues: [JSONPath: FewValues] = [:]
    /// Every key that a row has.
    private let keys: [JSONPath]
    /// Whether the query has a `group by`, for which the rows may be handed over in order.
    private let isGrouped: Bool
    /// For each column that is grouped by, the rows in its order.
    private var orders: [Int: [Int]] = [:]
    /// For each column that has been searched, the rows by their values. It keeps a join from trying every pair.
    private var indexes: [Int: [SQLValue: [Int]]] = [:]

    /// Reads the rows, and takes in the columns that the query is likely to name while later pages are still being parsed.
    init(reading stream: RowStream, named name: String, for query: QueryText) async throws {
        self.name = name
        isGrouped = query.has("group")
        var all: Results?
        var union = KeyUnion()
        while let page = try await stream.next() {
            let added = page.rows.map(\.json)
            if rows.isEmpty, let first = added.first {
                let paths = query.mentions.map { JSONPath($0.path) }.filter { $0.value(in: first) != nil }
                for path in paths { fewValues[path] = FewValues(at: path) }
            }
            for path in Array(fewValues.keys) where try fewValues[path]?.add(added) == false { fewValues[path] = nil }
            union.add(added)
            rows += added
            all.append(page)
        }
        results = all ?? Results([])
        keys = rows.isEmpty ? results.columns : union.paths
    }

    /// The columns of `*`: those that `fields` chose, or else every key.
    func addAllColumns() throws {
        for path in results.chosenColumns ?? keys { try add(path, isHidden: false) }
    }

    /// The column of a path, if the rows have it. As is usual in SQL, a key matches in any letter case.
    func column(at text: String) throws -> QueryColumn? {
        if let known = columns.first(where: { $0.path.description == text }) { return known }
        let key = keys.first { $0.description == text }
        let mayBeNested = text.contains(".") || text.contains("[")
        let declared = (results.ownColumns + results.declaredPaths).first { $0.description == text }
        let found =
            key ?? declared ?? (mayBeNested ? results.knownPath(text) : nil)
            ?? keys.first { $0.description.equalsIgnoringCase(text) }
        return try found.map { path in try columns.first { $0.path == path } ?? add(path, isHidden: true) }
    }

    @discardableResult
    func add(_ path: JSONPath, isHidden: Bool) throws -> QueryColumn {
        var name = path.description
        while columns.contains(where: { $0.name.equalsIgnoringCase(name) }) { name += "_" }
        let column = try QueryColumn(path, named: name, isHidden: isHidden, in: rows, few: fewValues[path])
        columns.append(column)
        return column
    }

    /// Makes the table known to a connection, which must not outlive it. Its columns are numbered from `firstNumber`.
    func register(in database: Database, firstNumber: Int) throws {
        let declarations = columns.enumerated().map { $1.declaration(numbered: firstNumber + $0) }
        // A table needs a column that can be seen, even if the query reads none.
        let filler = columns.allSatisfy(\.isHidden) ? ["\" \""] : []
        schema = "CREATE TABLE x(\((declarations + filler).joined(separator: ", ")))"
        try database.check(
            sqlite3_create_module(database.handle, name, Self.module, Unmanaged.passUnretained(self).toOpaque()))
    }

    private var schema: String = ""

    /// The rows that may have this value. SQLite tests them again, by its own rules.
    private func rows(with value: SQLValue, inColumn position: Int) -> [Int] {
        if indexes[position] == nil {
            indexes[position] = Dictionary(grouping: rows.indices) { columns[position].value(inRow: $0).searchKey }
        }
        return value == .null ? [] : indexes[position]?[value.searchKey] ?? []
    }

    /// Offers a search by the first column that must equal another table's, and else a scan.
    ///
    /// A constant or a list needs only one scan, which keeps the rows in their order.
    private func plan(_ info: UnsafeMutablePointer<sqlite3_index_info>) {
        let count = Double(max(rows.count, 1))
        info.pointee.estimatedCost = count
        info.pointee.estimatedRows = Int64(count)
        for position in 0..<Int(info.pointee.nConstraint) {
            let constraint = info.pointee.aConstraint[position]
            let collation = sqlite3_vtab_collation(info, Int32(position)).map(String.init(cString:))
            var constant: OpaquePointer?
            let isFixed =
                sqlite3_vtab_in(info, Int32(position), -1) != 0
                || sqlite3_vtab_rhs_value(info, Int32(position), &constant) == SQLITE_OK
            guard constraint.usable != 0, constraint.op == SQLITE_INDEX_CONSTRAINT_EQ, !isFixed,
                columns.indices.contains(Int(constraint.iColumn)),
                collation == "BINARY" || collation == QueryFunctions.exactCollation
            else { continue }
            info.pointee.aConstraintUsage[position].argvIndex = 1
            info.pointee.idxNum = constraint.iColumn + 1
            info.pointee.estimatedCost = min(count, 10)
            info.pointee.estimatedRows = Int64(min(count, 10))
            return
        }
        if isGrouped { offerOrder(info) }
    }

    /// Offers the rows in the order of the one column that they are grouped by.
    private func offerOrder(_ info: UnsafeMutablePointer<sqlite3_index_info>) {
        // `select distinct` asks for an order too, but should keep that of the rows.
        guard info.pointee.nOrderBy == 1, let term = info.pointee.aOrderBy?.pointee, term.desc == 0,
            sqlite3_vtab_distinct(info) < 2, case let position = Int(term.iColumn), columns.indices.contains(position),
            let order = orders[position] ?? columns[position].rowsInOrder
        else { return }
        orders[position] = order
        info.pointee.idxNum = -(term.iColumn + 1)
        info.pointee.orderByConsumed = 1
    }

    /// The positions of the rows for a plan: all if it is 0, searched in column `plan`, or ordered by column `-plan`.
    func positions(forPlan plan: Int32, searching value: @autoclosure () -> SQLValue) -> [Int]? {
        let column = Int(abs(plan)) - 1
        return plan == 0 ? nil : plan > 0 ? rows(with: value(), inColumn: column) : orders[column]
    }

    /// With no `xCreate`, each module is a table of its own name, and nothing has to be written to declare it.
    private nonisolated(unsafe) static let module: UnsafeMutablePointer<sqlite3_module> = {
        var module = sqlite3_module()
        module.xConnect = { database, owner, _, _, table, _ in
            guard let owner else { return SQLITE_ERROR }
            let code = sqlite3_declare_vtab(
                database, Unmanaged<RowTable>.fromOpaque(owner).takeUnretainedValue().schema)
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
            if let info { RowTable.owner(of: table)?.plan(info) }
            return SQLITE_OK
        }
        RowCursor.setCallbacks(in: &module)
        let stored = UnsafeMutablePointer<sqlite3_module>.allocate(capacity: 1)
        stored.initialize(to: module)
        return stored
    }()

    static func owner(of table: UnsafeMutablePointer<sqlite3_vtab>?) -> RowTable? {
        UnsafeRawPointer(table).map {
            Unmanaged<RowTable>.fromOpaque($0.load(as: sqlite_table.self).owner).takeUnretainedValue()
        }
    }
}

extension SQLValue {
    /// What is the same for all values that SQLite might take as equal, under any affinity.
    fileprivate var searchKey: SQLValue {
        switch self {
        case .real(let number): Int(exactly: number).map(SQLValue.integer) ?? self
        case .text(let text):
            ExactNumber(text.trimmed).map { $0.isLongInteger ? .text($0.canonical) : SQLValue($0).searchKey } ?? self
        default: self
        }
    }
}
