import Failures
import JSON
import Platform
import Text

/// Matches rows by a key, as `save --merge` and `new` do.
package struct RowMerge {
    private let paths: [JSONPath]
    private let span: Span?

    package init(on paths: [JSONPath], at span: Span?) {
        self.paths = paths
        self.span = span
    }

    /// The keys of new rows, each of which must have one.
    package func keys(ofNew rows: [JSON]) throws -> [String] {
        try rows.enumerated().map { position, row in
            if let key = key(of: row) { return key }
            let missing = paths.first { row[path: $0].isEmpty }?.description ?? ""
            throw Failure(RowProblem.emptyKey(path: missing, row: position + 1), at: span)
        }
    }

    /// The keys of a file's rows. Some may lack one, but if all do, it is the wrong file or the wrong key.
    package func keys(ofStored rows: [JSON], in file: File) throws -> [String?] {
        let keys = rows.map(key)
        guard !keys.isEmpty, keys.allSatisfy({ $0 == nil }) else { return keys }
        throw Failure(RowProblem.keyNotInFile(paths.map(\.description).joined(separator: " and ")), at: span).within(
            .file(file.path))
    }

    /// Which stored rows are replaced, and by what, and which rows are added. Of new rows with one key, the last counts.
    package func plan(adding rows: [JSON], to stored: [JSON], in file: File) throws -> (
        replacements: [(position: Int, row: JSON)], additions: [JSON]
    ) {
        let newKeys = try keys(ofNew: rows)
        let newest = Dictionary(zip(newKeys, rows)) { _, last in last }
        let storedKeys = try keys(ofStored: stored, in: file)
        let replacements = storedKeys.enumerated().compactMap { position, key in
            key.flatMap { newest[$0] }.map { (position, $0) }
        }
        let known = Set(storedKeys)
        return (replacements, newKeys.distinct().filter { !known.contains($0) }.compactMap { newest[$0] })
    }

    private func key(of row: JSON) -> String? {
        let parts = paths.map { row[path: $0] }
        return row.kind == .array || parts.contains(where: \.isEmpty)
            ? nil : parts.map { JSON($0.keyIdentity) }.identity
    }
}
