import Failures
import JSON
import ModuleKit
import Text

/// Which paths rows have.
extension Batch {
    /// A path that some row has or the command declares. Any path will do where there are no rows.
    package func path(_ text: String, at span: Span?) throws -> JSONPath {
        if let known = knownPath(JSONPath(text)) { return known }
        guard mayLack(text) else { throw unknownPath(text, at: span) }
        return JSONPath(text)
    }

    /// The path, if some row has it or it is declared. A sheet's heading matches in any letter case.
    package func knownPath(_ path: JSONPath, inAnyCase: Bool = false) -> JSONPath? {
        let text = path.description
        if rows.contains(where: { path.isFound(in: $0.json) }) { return path }
        let declared = declaredNames
        if declared.contains(where: { $0 == text || $0.hasPrefix(text + ".") }) { return path }
        if schema.matchesAnyCase || inAnyCase {
            let candidates = schema.known + (inAnyCase ? allKeys : [])
            if let other = candidates.first(where: { $0.description.lowercased() == text.lowercased() }) {
                return other
            }
        }
        return text.contains("[") && declared.contains(text.withoutPositions) ? path : nil
    }

    package func unknownPath(_ text: String, at span: Span?) -> Failure {
        let nearest = text.contains(",") ? nil : nearestPath(to: text)
        return Failure(
            RowProblem.unknownPath(text), at: span,
            suggestion: nearest?.contains(" ") == true ? nearest.map { "'\($0)'" } : nearest)
    }

    package func nearestPath(to text: String) -> String? {
        let known = PathCatalog(sampling: rows).entries.map(\.path) + declaredNames
        return known.nearest(to: text, preferring: columns.map(\.description))
    }

    /// Whether these rows cannot show that a path is wrong: there are none, or none has the declared object that it is in.
    package func mayLack(_ text: String) -> Bool {
        guard !rows.isEmpty else { return true }
        let plain = text.withoutPositions
        let parents = declaredNames.filter { plain.hasPrefix($0 + ".") }.map { JSONPath($0) }
        return parents.contains { parent in rows.allSatisfy { $0.json[path: parent].isEmpty } }
    }

    /// The names of the columns and other paths that are declared, whether or not a row has them.
    package var declaredNames: [String] { schema.known.map(\.description) }

    /// A sheet's rows under the spelling that other rows have for its headings, so that `ID` joins their `id`.
    package func respellingHeadings(as known: [String]) -> Batch {
        guard schema.matchesAnyCase else { return self }
        let own = declaredNames
        var spellings: [String: String] = [:]
        for heading in own {
            guard let other = known.matching(heading), !own.contains(other), !spellings.values.contains(other) else {
                continue
            }
            spellings[heading] = other
        }
        guard !spellings.isEmpty else { return self }
        var respelt = self
        respelt.rows = rows.map {
            Row(JSON(object: $0.json.members.map { (spellings[$0.key] ?? $0.key, $0.value) }))
        }
        respelt.schema.rename(by: spellings)
        return respelt
    }
}

extension String {
    fileprivate var withoutPositions: String { contains("[") ? replacing(/\[\d+\]/, with: "") : self }
}
