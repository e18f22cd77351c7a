import CSQLite
import JSON

/// SQLite's place in a table: in all its rows, or in those that a search or an order gave.
final class RowCursor {
    private let columns: [QueryColumn]
    private var end: Int = 0

    private let table: VirtualTable
    private var found: ArraySlice<Int>?
    private var position: Int = 0
    /// Where all rows are walked in an order, each column's cells in that order, since jumping among them would be slow.
    private var arranged: [Cells?] = []

    init(_ table: VirtualTable) {
        self.table = table
        columns = table.table.columns
    }

    private var row: Int { found?[position] ?? position }

    private func argument(inColumn number: Int) -> Argument {
        let column = columns[number]
        guard !arranged.isEmpty else { return column.argument(inRow: row) }
        if arranged[number] == nil { arranged[number] = found.map(column.cells.picking) }
        return column.argument(for: arranged[number]?[position] ?? .null)
    }

    static func setCallbacks(in module: inout sqlite3_module) {
        module.xOpen = { table, cursor in
            guard let table = VirtualTable.owner(of: table) else { return SQLITE_ERROR }
            let extended = UnsafeMutablePointer<sqlite_cursor>.allocate(capacity: 1)
            extended.initialize(
                to: sqlite_cursor(
                    base: sqlite3_vtab_cursor(), owner: Unmanaged.passRetained(RowCursor(table)).toOpaque()))
            cursor?.pointee = UnsafeMutableRawPointer(extended).assumingMemoryBound(to: sqlite3_vtab_cursor.self)
            return SQLITE_OK
        }
        module.xClose = { cursor in
            RowCursor.owner(of: cursor)?.release()
            cursor?.deallocate()
            return SQLITE_OK
        }
        module.xFilter = { pointer, plan, _, _, values in
            guard let cursor = RowCursor.owner(of: pointer)?.takeUnretainedValue() else { return SQLITE_ERROR }
            cursor.found = cursor.table.positions(forPlan: plan, searching: plan > 0 ? values?.pointee : nil)
            cursor.arranged = plan < 0 ? cursor.columns.map { _ in nil } : []
            cursor.position = cursor.found?.startIndex ?? 0
            cursor.end = cursor.found?.endIndex ?? cursor.table.table.rows.count
            return SQLITE_OK
        }
        module.xNext = { cursor in
            RowCursor.owner(of: cursor)?.takeUnretainedValue().position += 1
            return SQLITE_OK
        }
        module.xEof = { pointer in
            guard let cursor = RowCursor.owner(of: pointer)?.takeUnretainedValue() else { return 1 }
            return cursor.position < cursor.end ? 0 : 1
        }
        module.xColumn = { pointer, context, column in
            guard let cursor = RowCursor.owner(of: pointer)?.takeUnretainedValue() else { return SQLITE_ERROR }
            if Int(column) < cursor.columns.count {
                cursor.argument(inColumn: Int(column)).give(to: context)
            } else if Int(column) == cursor.columns.count {
                sqlite3_result_int64(context, Int64(cursor.row))
            }
            return SQLITE_OK
        }
        module.xRowid = { cursor, number in
            number?.pointee = Int64((RowCursor.owner(of: cursor)?.takeUnretainedValue().row ?? 0) + 1)
            return SQLITE_OK
        }
    }

    private static func owner(of cursor: UnsafeMutablePointer<sqlite3_vtab_cursor>?) -> Unmanaged<RowCursor>? {
        UnsafeRawPointer(cursor).map { Unmanaged.fromOpaque($0.load(as: sqlite_cursor.self).owner) }
    }
}
