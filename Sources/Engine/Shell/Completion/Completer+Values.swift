import JSON
import ModuleKit
import Platform

extension Completer {
    /// `earlier` holds the plain words before this one.
    func values(of kind: Parameter.Kind, for text: String, prefix: String = "", after earlier: [String] = [])
        -> [Candidate]
    {
        let found: [Candidate] =
            switch Lookup(rawValue: kind.label) {
            case nil: Self.offer(kind.suggestions, for: text)
            case .path: paths(in: results, for: text)
            case .file: files(for: text)
            case .module: Self.offer(session.registry.moduleNames, for: text)
            case .topic: names(for: text, after: earlier) + Self.offer(earlier.isEmpty ? ["options"] : [], for: text)
            case .keptName: Self.offer(session.workspace.keptResults.keys.sorted(), for: text)
            case .setting: Self.offer(Option.settable.map(\.name), for: text)
            case .settingValue:
                Self.offer(Option.settable.first { $0.name == earlier.first }?.kind.suggestions ?? [], for: text)
            }
        return Self.quoted(found, prefix: prefix)
    }

    /// The values that the rows have at a path.
    func values(at path: JSONPath, for text: String) -> [Candidate] {
        let values = (results?.rows ?? []).prefix(1000).flatMap { path.values(in: $0.json) }.compactMap(\.text)
        return Self.quoted(Self.offer(values.filter { $0.count <= 60 }, for: text), prefix: "")
    }

    private static func quoted(_ candidates: [Candidate], prefix: String) -> [Candidate] {
        candidates.map { candidate in
            let needsQuotes =
                candidate.value.contains { $0.isWhitespace || "|$=".contains($0) } || candidate.value.hasPrefix("'")
            // A path with a quoted key has its quotes already.
            return Candidate(
                prefix: prefix, value: candidate.value, isWhole: candidate.isWhole,
                needsQuotes: needsQuotes && !candidate.value.contains(".\""))
        }
    }

    /// `$3.lo`, `$.lo`, `$kept.3.lo` and `$na`.
    func expansions(for typed: String) -> [Candidate] {
        guard let (_, start, name, row, path) = typed.wholeMatch(of: /(.*\$)([A-Za-z_]\w*)?(\.?\d*\.)?([^$]*)/)?.output
        else { return [] }
        let workspace = session.workspace
        let found =
            row == nil
            ? Self.offer(path.isEmpty ? workspace.variables.keys.sorted() : [], for: String(name ?? ""))
            : paths(in: name.map { workspace.keptResults[String($0)] } ?? results, for: String(path))
        let prefix = row.map { start + (name ?? "") + $0 } ?? start
        return found.map { Candidate(prefix: String(prefix), value: $0.value, isWhole: $0.isWhole) }
    }

    /// One level at a time, as with files.
    private func paths(in results: Results?, for text: String) -> [Candidate] {
        guard let results else { return [] }
        let entries = PathCatalog(sampling: results.rows).entries.map { $0.path + ($0.hasChildren ? "." : "") }
        let matches = Self.offer(
            entries.isEmpty ? (results.columns + results.declaredPaths).map(\.description) : entries, for: text
        ).map(\.value)
            .filter { $0.count > text.count || !$0.hasSuffix(".") }
        let parents = matches.filter { $0.hasSuffix(".") }
        let levels = matches.filter { path in !parents.contains { $0 != path && path.hasPrefix($0) } }
        return levels.map { Candidate(value: $0, isWhole: !$0.hasSuffix(".")) }
    }

    private func files(for text: String) -> [Candidate] {
        let folder = text.lastIndex(of: "/").map { String(text[...$0]) } ?? ""
        let start = text.dropFirst(folder.count)
        return session.host.file(named: folder.isEmpty ? "." : folder).children
            .filter { $0.name.hasPrefix(start) && (!start.isEmpty || !$0.name.hasPrefix(".")) }
            .map { Candidate(value: folder + $0.name + ($0.isFolder ? "/" : ""), isWhole: !$0.isFolder) }
    }
}
