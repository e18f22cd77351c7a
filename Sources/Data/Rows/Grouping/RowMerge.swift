import Failures
import JSON
import ModuleKit
import Platform
import Text

/// Matches rows by a key, as `save --merge` and `new` do.
package struct RowMerge {
    private let paths: [JSONPath]
    private let span: Span?
    private let warn: (String) -> Void

    package init(on paths: [JSONPath], at span: Span?, warn: @escaping (String) -> Void) {
        self.paths = paths
        self.span = span
        self.warn = warn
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
    ///
    /// - Parameter ownKeys: The columns that the file fills in itself.
    package func plan(adding rows: [JSON], to stored: [JSON], in file: File, ownKeys: [String] = []) throws -> (
        replacements: [(position: Int, row: JSON)], additions: [JSON]
    ) {
        let newKeys = try keys(ofNew: rows)
        let newest = Dictionary(zip(newKeys, rows)) { _, last in last }
        let storedKeys = try keys(ofStored: stored, in: file)
        let replacements = storedKeys.enumerated().compactMap { position, key in
            key.flatMap { newest[$0] }.map { (position, $0) }
        }
        warnOfOverruled(zip(newKeys, rows).count { newest[$0]?.fingerprint != $1.fingerprint })
        warnOfLostValues(in: replacements.map { stored[$0.0] }, replacedBy: rows, ownKeys: ownKeys)
        let known = Set(storedKeys)
        return (replacements, newKeys.distinct().filter { !known.contains($0) }.compactMap { newest[$0] })
    }

    private func warnOfOverruled(_ count: Int) {
        guard count > 0 else { return }
        warn(
            "\(count.counted("row")) \(count == 1 ? "shares its" : "share their") key with a later one, which alone is saved"
        )
    }

    /// A column that no new row has is likely the user's own.
    private func warnOfLostValues(in replaced: [JSON], replacedBy rows: [JSON], ownKeys: [String]) {
        var kept = Set(ownKeys)
        for row in rows { kept.formUnion(row.members.lazy.map(\.key)) }
        let lost = replaced.lazy.flatMap(\.members).filter { !$0.value.isEmpty && !kept.contains($0.key) }.map(\.key)
        guard let names = Array(lost).distinct().prefix(5).map({ "`\($0)`" }).joinedIfAny(", ") else { return }
        warn("rows are replaced whole, and so lose their \(names)")
    }

    private func key(of row: JSON) -> String? {
        let parts = paths.map { row[path: $0] }
        return row.kind == .array || parts.contains(where: \.isEmpty)
            ? nil : parts.map { JSON($0.keyIdentity) }.identity
    }
}
