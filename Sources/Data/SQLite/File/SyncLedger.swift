import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Values

/// What `sync` knows of a table, in two tables of the same file: where its runs stand, and for each row whether a change is still to be told.
package struct SyncLedger {
    private static let version: Int = 1

    private let file: File
    private let options: TableOptions
    private let key: RowMerge
    private var name: SQLValue { .text(options.table ?? DatabaseFormat.usualTable) }

    package init(in file: LockedFile, key: RowMerge, options: TableOptions) {
        (self.file, self.key, self.options) = (file.file, key, options)
    }

    /// The state that was stored last, which is the caller's own text.
    package func state() throws -> String? {
        try open { table in
            guard
                let row = try table.database.run("SELECT version, state FROM _apish_sync WHERE table_name = ?", [name])
                    .first
            else { return nil }
            guard row[0] == .integer(Self.version) else {
                throw table.refusal("a later apish keeps this table in step")
            }
            return row[1].text
        }
    }

    /// Stores a page and the state after it, in one transaction.
    package func store(_ page: Batch, run: Int, state: String) throws {
        let rows = try key.newest(of: DatabaseFormat().asStored(page).map(page.restoringArrays))
        try open { table in
            if try table.database.run("SELECT 1 FROM _apish_sync WHERE table_name = ?", [name]).isEmpty,
                !table.columns.isEmpty
            {
                // Rows that were saved before the first run are there already, and can be pruned.
                try note(key.newest(of: table.rows()), in: table, run: 0, asChanges: false)
            }
            if table.columns.isEmpty {
                try table.database.run("DELETE FROM _apish_sync_rows WHERE table_name = ?", [name])
            }
            try note(rows, in: table, run: run, asChanges: true)
            if !rows.isEmpty {
                try DatabaseFormat.change(table, by: rows.map(\.row), of: page, merge: key, options: options)
            }
            try store(state, in: table)
        }
    }

    /// Ends a whole run. With `pruning`, the rows that it did not bring are deleted.
    package func finish(run: Int, pruning: Bool, state: String) throws {
        try open { table in
            if pruning, !table.columns.isEmpty { try prune(table, keeping: run) }
            try store(state, in: table)
        }
    }

    /// Some of the rows whose change has not been told, each with `_change`, and the place to go on from.
    package func untold(after place: Int) throws -> (rows: [JSON], place: Int) {
        try open { table in
            let found = try table.database.run(
                "SELECT rowid, change, row FROM _apish_sync_rows WHERE table_name = ? AND change NOTNULL AND rowid > ? ORDER BY rowid LIMIT 2000",
                [name, .integer(place)])
            return (
                try found.map { try JSON(parsing: $0[2].text ?? "").setting("_change", to: $0[1].json) },
                found.last?[0].number?.integer ?? place
            )
        }
    }

    package func markTold() throws {
        try open { table in
            try table.database.run(
                "DELETE FROM _apish_sync_rows WHERE table_name = ? AND change NOTNULL AND change = 'removed'", [name])
            try table.database.run(
                "UPDATE _apish_sync_rows SET change = NULL, row = NULL WHERE table_name = ? AND change NOTNULL", [name])
        }
    }

    private func open<Result>(_ body: (StoredTable) throws -> Result) throws -> Result {
        try StoredTable.open(in: file, forWriting: true, options: options) { table in
            try table.database.run(
                "CREATE TABLE IF NOT EXISTS _apish_sync (version, table_name COLLATE NOCASE PRIMARY KEY, state)")
            try table.database.run(
                "CREATE TABLE IF NOT EXISTS _apish_sync_rows (table_name COLLATE NOCASE, key, cells, hash, run, change, row, UNIQUE (table_name, key))"
            )
            try table.database.run(
                "CREATE INDEX IF NOT EXISTS _apish_sync_untold ON _apish_sync_rows (table_name) WHERE change NOTNULL")
            return try body(table)
        }
    }

    private func store(_ state: String, in table: StoredTable) throws {
        try table.database.run(
            "INSERT OR REPLACE INTO _apish_sync VALUES (?, ?, ?)", [.integer(Self.version), name, .text(state)])
    }

    /// A row that was added stays so until that has been told, however often it changes.
    private func note(_ rows: [(key: RowMerge.Key, row: JSON)], in table: StoredTable, run: Int, asChanges: Bool) throws
    {
        let statement = try Statement(
            """
            INSERT INTO _apish_sync_rows VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT (table_name, key) DO UPDATE SET run = ?5, hash = ?4,
            change = CASE WHEN hash = ?4 OR change = 'added' THEN change ELSE 'changed' END, row = CASE WHEN hash = ?4 THEN row ELSE ?7 END
            """, in: table.database)
        for (identity, row) in rows {
            let cells = JSON(object: key.paths.map { ($0.description, row[path: $0]) })
            let change: [SQLValue] = asChanges ? [.text("added"), .text(row.description)] : [.null, .null]
            try statement.bind(
                [
                    name, .blob(identity), .text(cells.description),
                    .blob(Array(Digest.sha256Bytes(row.contents).prefix(16))), .integer(run),
                ] + change)
            try statement.step()
        }
    }

    private func prune(_ table: StoredTable, keeping run: Int) throws {
        let stored = try MergeKey(key, in: table, sources: table.columns.map(\.key))
        var place: SQLValue = .integer(0)
        let query =
            "SELECT rowid, cells FROM _apish_sync_rows NOT INDEXED WHERE rowid > ? AND table_name = ? AND run <> ? AND hash NOTNULL ORDER BY rowid LIMIT 1"
        while let gone = try table.database.run(query, [place, name, .integer(run)]).first {
            place = gone[0]
            let cells = try JSON(parsing: gone[1].text ?? "")
            let row = try table.rows(where: stored.test, stored.values(of: cells)).first ?? cells
            try table.database.run("DELETE FROM \(table.name.asSQLName) WHERE \(stored.test)", stored.values(of: cells))
            try table.database.run(
                "UPDATE _apish_sync_rows SET change = 'removed', hash = NULL, row = ? WHERE rowid = ?",
                [.text(row.description), place])
        }
    }
}
