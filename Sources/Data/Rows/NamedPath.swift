import Failures
import JSON
import ModuleKit
import Text

/// A path that the user typed, checked against the rows as they come.
///
/// It is a mistake only if no page has it, so that cannot be known before the last.
package final class NamedPath {
    /// As it was typed, until a page shows it to be a heading in another letter case.
    package private(set) var path: JSONPath
    package let span: Span?
    /// Whether a row has had it, or the command declares it.
    package private(set) var isKnown: Bool = false
    /// The first page with rows that should have had it, for suggesting another.
    private var pageWithout: Results?

    package init(_ text: String, at span: Span?) {
        path = JSONPath(text)
        self.span = span
    }

    package func respell(as text: String) { path = JSONPath(text) }

    /// Throws at the last page, if there were rows and none had the path.
    package func look(at page: Results) throws {
        guard !isKnown else { return }
        if let known = page.knownPath(path) {
            path = known
            isKnown = true
            pageWithout = nil
            return
        }
        if pageWithout == nil, !page.mayLack(path.description) { pageWithout = page }
        if page.isLast, let pageWithout { throw pageWithout.unknownPath(path.description, at: span) }
    }
}

extension Results {
    /// A path that some row has or the command declares. Any path will do where there are no rows.
    package func path(_ text: String, at span: Span?) throws -> JSONPath {
        if let known = knownPath(text) { return known }
        guard mayLack(text) else { throw unknownPath(text, at: span) }
        return JSONPath(text)
    }

    /// The path, if some row has it or it is declared.
    package func knownPath(_ text: String) -> JSONPath? { knownPath(JSONPath(text)) }

    fileprivate func knownPath(_ path: JSONPath) -> JSONPath? {
        let text = path.description
        if rows.contains(where: { path.value(in: $0.json) != nil }) { return path }
        let declared = declaredNames
        if declared.contains(where: { $0 == text || $0.hasPrefix(text + ".") }) { return path }
        if ignoresCase, let name = declared.matching(text) {
            return (ownColumns + declaredPaths).first { $0.description == name }
        }
        return text.contains("[") && declared.contains(text.withoutPositions) ? path : nil
    }

    package func unknownPath(_ text: String, at span: Span?) -> Failure {
        Failure(RowProblem.unknownPath(text), at: span, suggestion: text.contains(",") ? nil : nearestPath(to: text))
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
    package var declaredNames: [String] { (ownColumns + declaredPaths).map(\.description) }
}

extension String {
    fileprivate var withoutPositions: String { contains("[") ? replacing(/\[\d+\]/, with: "") : self }
}
