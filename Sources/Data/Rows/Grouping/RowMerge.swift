import Failures
import JSON
import ModuleKit
import Platform
import Text
import Time
import Values

/// Matches rows by a key, as `save --merge` and `new` do.
package struct RowMerge {
    package typealias Key = [UInt8]

    package private(set) var paths: [JSONPath]
    private let span: Span?
    private let warn: (any Problem) -> Void
    /// Between two files, a key goes by its spelling alone.
    private let reading: Reading = .init(zone: .utc)

    package init(on paths: [JSONPath], at span: Span?, warn: @escaping (any Problem) -> Void) {
        self.paths = paths
        self.span = span
        self.warn = warn
    }

    /// The same merge for rows under a header, which matches in any letter case.
    package func under(_ header: [String]?) -> RowMerge {
        var merge = self
        merge.paths = paths.map { path in header?.matching(path.description).map(JSONPath.init(key:)) ?? path }
        return merge
    }

    /// The keys of new rows, each of which must have one.
    package func keys(ofNew rows: [JSON]) throws -> [Key] {
        try rows.enumerated().map { position, row in
            if let key = key(of: row) { return key }
            let missing = paths.first { row[path: $0].isEmpty }?.description ?? ""
            throw Failure(RowProblem.emptyKey(path: missing, row: position + 1), at: span)
        }
    }

    /// The keys of a file's rows. Some may lack one, but if all do, it is the wrong file or the wrong key.
    package func keys(ofStored rows: [JSON], in file: File) throws -> [Key?] {
        let keys = rows.map(key)
        guard keys.isEmpty || keys.contains(where: { $0 != nil }) else { throw missingKey(in: file) }
        return keys
    }

    package func missingKey(in file: File) -> Failure {
        Failure(RowProblem.keyNotInFile(paths.map(\.description).joined(separator: " and ")), at: span)
            .within(.file(file.path))
    }

    /// One row for each key: the last that has it, in the place of the first.
    package func newest(of rows: [JSON]) throws -> [(key: Key, row: JSON)] {
        let keys = try keys(ofNew: rows)
        let newest = Dictionary(zip(keys, rows)) { _, last in last }
        let overruled = newest.count == rows.count ? 0 : zip(keys, rows).count { newest[$0]?.contents != $1.contents }
        if overruled > 0 { warn(RowProblem.sharedKeys(overruled)) }
        return keys.distinct().compactMap { key in newest[key].map { (key, $0) } }
    }

    /// Which stored rows are replaced, and by what, and which rows are added.
    package func plan(adding rows: [JSON], to stored: [JSON], in file: File) throws -> (
        replacements: [Int: JSON], additions: [JSON]
    ) {
        let newest = try newest(of: rows)
        let byKey = Dictionary(newest.map { ($0.key, $0.row) }) { _, last in last }
        let storedKeys = try keys(ofStored: stored, in: file)
        var replacements: [Int: JSON] = [:]
        for (position, key) in storedKeys.enumerated() { replacements[position] = key.flatMap { byKey[$0] } }
        warnOfEmptiedColumns(in: replacements.keys.sorted().map { stored[$0] }, replacedBy: rows)
        let known = Set(storedKeys)
        return (replacements, newest.filter { !known.contains($0.key) }.map(\.row))
    }

    /// A column that no new row has is likely the user's own.
    private func warnOfEmptiedColumns(in replaced: [JSON], replacedBy rows: [JSON]) {
        var kept = KeyUnion()
        kept.add(rows)
        let names = Set(kept.paths.map(\.description))
        let emptied = replaced.flatMap(\.members).filter { !$0.value.isEmpty && !names.contains($0.key) }.map(\.key)
        warnOfEmptied(columns: emptied.distinct())
    }

    package func warnOfEmptied(columns: [String]) { if !columns.isEmpty { warn(RowProblem.emptiedColumns(columns)) } }

    private func key(of row: JSON) -> Key? {
        guard row.kind != .array else { return nil }
        var key: Key = []
        for path in paths {
            let part = row[path: path]
            guard !part.isEmpty else { return nil }
            part.withCell { reading.appendKey(of: $0, to: &key, acrossSources: true) }
            key.endKeyPart()
        }
        return key
    }
}
