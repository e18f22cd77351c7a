import JSON
import Rows
import Text
import Time
import Values

/// Finds the stored rows that have a new row's key, through an index that it makes if the table has none.
struct MergeKey {
    /// A key such as 7 may be stored in three ways: as a number, as `7` and as `7.0`.
    private static let spellingCount: Int = 3

    private let paths: [JSONPath]
    /// The condition of SQL, with a numbered placeholder for each of ``values(of:)``.
    let test: String

    init(_ merge: RowMerge, in table: StoredTable, sources: [String?]) throws {
        paths = merge.paths
        let terms = try paths.map { path in
            if let position = sources.firstIndex(of: path.description) { return table.columns[position].name.asSQLName }
            guard let (key, rest) = path.firstKeyAndRest, let position = sources.firstIndex(of: key) else {
                throw merge.missingKey(in: table.file)
            }
            let column = table.columns[position].name.asSQLName
            return
                "CASE WHEN json_valid(\(column)) THEN json_extract(\(column), '$\(rest.replacing("'", with: "''"))') END"
        }
        test = terms.enumerated().map { position, term in
            let places = (1...Self.spellingCount).map { "?\(position * Self.spellingCount + $0)" }
            return "\(term) IN (\(places.joined(separator: ", ")))"
        }.joined(separator: " AND ")

        let name = table.name.asSQLName
        let hasRows = try !table.database.run("SELECT 1 FROM \(name) LIMIT 1").isEmpty
        let withKey = "SELECT 1 FROM \(name) WHERE \(terms.map { $0 + " NOTNULL" }.joined(separator: " AND ")) LIMIT 1"
        guard try !hasRows || !table.database.run(withKey).isEmpty else { throw merge.missingKey(in: table.file) }
        guard !table.isView, try !Self.hasIndex(startingWith: terms, in: table) else { return }
        let index = StoredTable.indexPrefix + ([table.name] + paths.map(\.description)).joined(separator: " ")
        try table.database.run(
            "CREATE INDEX IF NOT EXISTS \(index.asSQLName) ON \(name) (\(terms.joined(separator: ", ")))")
    }

    func values(of row: JSON) -> [SQLValue] {
        paths.flatMap { path -> [SQLValue] in
            let cell = row[path: path]
            if cell.kind == .boolean {
                return [.integer(cell.bool == true ? 1 : 0), .text(cell.plainText), .blob(Array(cell.data))]
            }
            var key: [UInt8] = []
            cell.withCell { Reading(zone: .utc).appendKey(of: $0, to: &key, acrossSources: true) }
            guard let number = key.withUnsafeBufferPointer(Number.init(plain:)),
                number.description.utf8.elementsEqual(key)
            else {
                return [.text(cell.plainText), .blob(Array(cell.data)), .null]
            }
            return [
                SQLValue(number), .text(number.description),
                .text(number.isWhole ? number.description + ".0" : cell.plainText),
            ]
        }
    }

    /// Whether the primary key or an index of the table's own starts with all of the key's columns.
    private static func hasIndex(startingWith terms: [String], in table: StoredTable) throws -> Bool {
        let listed = try table.database.run(
            "SELECT list.name, info.name FROM pragma_index_list(?) list, pragma_index_info(list.name) info WHERE NOT partial AND seqno < ?",
            [.text(table.name), .integer(terms.count)])
        let indexes = Dictionary(grouping: listed) { $0[0] }.values.map { Set($0.compactMap { $0[1].text?.asSQLName }) }
        return (indexes + [Set(table.columns.filter(\.isPrimaryKey).map(\.name.asSQLName))]).contains(Set(terms))
    }
}
