import Checker
import JSON
import ModuleKit
import Platform
import Registry
import Rows
import Text

extension Completer {
    /// `earlier` holds the plain words before this one.
    func values(of kind: Parameter.Kind, for text: String, prefix: String = "", after earlier: [String] = [])
        -> [Candidate]
    {
        let found: [Candidate] =
            switch kind.shape {
            case .path: paths(in: results, for: text) + Self.offer(earlier.isEmpty ? [] : kind.suggestions, for: text)
            case .sql: sqlNames(for: text, after: earlier)
            case .file, .upload: files(for: text)
            case .module: Self.offer(vocabulary.modules.names, for: text) { try? vocabulary.module(named: $0)?.summary }
            case .helpTopic:
                names(for: text, after: earlier)
                    + Self.offer(earlier.isEmpty ? ["options"] + HelpPage.topics.map(\.name) : [], for: text)
            case .keptName:
                Self.offer(surroundings.kept.keys.sorted(), for: text) {
                    surroundings.kept[$0]?.rows.count.counted("row")
                }
            case .profile: Self.offer(surroundings.profiles + ["default"], for: text)
            case .setting:
                Self.offer(Option.settable.map(\.name), for: text) { name in
                    Option.settable.first { $0.name == name }?.summary
                }
            case .settingValue:
                Option.settable.first { $0.name == earlier.first }.map { values(of: $0.kind, for: text) } ?? []
            default: Self.offer(kind.suggestions, for: text)
            }
        return kind.shape == .sql ? found : Self.quoted(found, prefix: prefix)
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
                needsQuotes: needsQuotes && !candidate.value.contains(".\""), summary: candidate.summary)
        }
    }

    /// `$3.lo`, `$.lo`, `$kept.3.lo` and `$na`.
    func expansions(for typed: String) -> [Candidate] {
        guard let (_, start, name, row, path) = typed.wholeMatch(of: /(.*\$)([A-Za-z_]\w*)?(\.?\d*\.)?([^$]*)/)?.output
        else { return [] }
        let found =
            row == nil
            ? Self.offer(path.isEmpty ? surroundings.variables : [], for: String(name ?? ""))
            : paths(in: name.map { surroundings.kept[String($0)] } ?? results, for: String(path))
        let prefix = row.map { start + (name ?? "") + $0 } ?? start
        return found.map {
            Candidate(prefix: String(prefix), value: $0.value, isWhole: $0.isWhole, summary: $0.summary)
        }
    }

    /// A table after FROM or JOIN, and else a path, also after a bracket or an operator, as in `sum(sta`.
    private func sqlNames(for text: String, after earlier: [String]) -> [Candidate] {
        guard !["from", "join"].contains(earlier.last?.lowercased()) else {
            return Self.offer(["rows"] + surroundings.kept.keys.sorted(), for: text)
        }
        let name = String(text.reversed().prefix { $0.isLetter || $0.isNumber || "_.".contains($0) }.reversed())
        let before = String(text.dropLast(name.count))
        let functions = Self.offer(name.isEmpty ? [] : HelpPage.sqlFunctions, for: name).map {
            Candidate(prefix: before, value: $0.value + "(", isWhole: false)
        }
        let paths = pathsOfRowsOrTable(for: name)
        guard !paths.isEmpty else { return functions }
        return paths.map { path in
            let isPlain = path.value.allSatisfy { $0.isLetter || $0.isNumber || "_.".contains($0) }
            // A bracket or a comma may follow, so no space is added.
            return Candidate(
                prefix: before, value: isPlain ? path.value : "\"\(path.value)\"", isWhole: false, summary: path.summary
            )
        }
    }

    /// `mine.sta` completes from the results that were kept as `mine`.
    private func pathsOfRowsOrTable(for text: String) -> [Candidate] {
        let table = String(text.prefix { $0 != "." })
        guard table != text, let kept = surroundings.kept[table] else { return paths(in: results, for: text) }
        return paths(in: kept, for: String(text.dropFirst(table.count + 1))).map {
            Candidate(value: table + "." + $0.value, isWhole: $0.isWhole, summary: $0.summary)
        }
    }

    /// One level at a time, as with files.
    func paths(in results: Batch?, for text: String) -> [Candidate] {
        guard let results else { return [] }
        let catalog = PathCatalog(sampling: results.rows).entries
        let samples = Dictionary(catalog.map { ($0.path, $0.sample) }) { first, _ in first }
        let entries = catalog.map { $0.path + ($0.hasChildren ? "." : "") }
        let matches = Self.offer(entries.isEmpty ? results.declaredNames : entries, for: text).map(\.value)
            .filter { $0.lowercased().hasPrefix(text.lowercased()) && ($0.count > text.count || !$0.hasSuffix(".")) }
        guard !matches.isEmpty else {
            return catalog.filter { !$0.hasChildren && $0.path.lowercased().contains(text.lowercased()) }.map {
                Candidate(value: $0.path, summary: $0.sample.display)
            }
        }
        let parents = matches.filter { $0.hasSuffix(".") }
        let levels = matches.filter { path in !parents.contains { $0 != path && path.hasPrefix($0) } }
        return levels.map { Candidate(value: $0, isWhole: !$0.hasSuffix("."), summary: samples[$0]?.display) }
    }

    private func files(for text: String) -> [Candidate] {
        let folder = text.lastIndex(of: "/").map { String(text[...$0]) } ?? ""
        let start = text.dropFirst(folder.count)
        return surroundings.environment.file(named: folder.isEmpty ? "." : folder).children
            .filter { $0.name.hasPrefix(start) && (!start.isEmpty || !$0.name.hasPrefix(".")) }
            .map { Candidate(value: folder + $0.name + ($0.isFolder ? "/" : ""), isWhole: !$0.isFolder) }
    }
}
