import JSON
import Text
import Values

/// The columns of some rows: those that are shown, and further paths that are valid even when no row has them.
package struct Schema: Sendable {
    /// Who says which columns are shown.
    package enum Selection: Sendable {
        /// Nobody, so every key is one. The list has only the keys of rows that have all been filtered out.
        case everyKey
        /// A command, or a file's header.
        case declared
        /// `fields`. Formats that would hold whole rows then hold only these.
        case chosen
    }

    private var columns: [(path: JSONPath, isShown: Bool)] = []
    package private(set) var selection: Selection = .everyKey
    /// Whether the rows are a spreadsheet's, whose every cell is text.
    package var isSheet: Bool = false
    /// Whether the names are a file's header, as in a workbook, whose cells have types.
    package var hasHeader: Bool = false
    /// In a sheet, the keys whose values came from elsewhere, and so have types of their own.
    private var typedKeys: Set<String> = []
    package var sources: [NotationSource] = []

    package init(declaring shown: [JSONPath] = [], alsoKnowing others: [JSONPath] = []) {
        if !shown.isEmpty { show(shown, as: .declared) }
        know(others)
    }

    /// Headings match in any letter case.
    var matchesAnyCase: Bool { isSheet || hasHeader }

    package var shown: [JSONPath] { columns.filter(\.isShown).map(\.path) }

    /// Every path that is listed, shown or not.
    package var known: [JSONPath] { columns.map(\.path) }

    /// The columns, if they do not depend on which rows there are.
    package var fixedColumns: [JSONPath]? { selection == .everyKey ? nil : shown }

    package var chosenColumns: [JSONPath]? { selection == .chosen ? shown : nil }

    /// Shows these columns. Those that were shown stay valid.
    package mutating func show(_ paths: [JSONPath], as selection: Selection) {
        let names = Set(paths.map(\.description))
        columns = paths.map { ($0, true) } + known.filter { !names.contains($0.description) }.map { ($0, false) }
        self.selection = selection
    }

    package mutating func know(_ paths: [JSONPath]) {
        let names = Set(known.map(\.description))
        columns += paths.filter { !names.contains($0.description) }.map { ($0, false) }
    }

    /// Shows fields that have been added to the rows.
    package mutating func add(_ paths: [JSONPath]) {
        guard !shown.isEmpty else { return know(paths) }
        let names = Set(shown.map(\.description))
        show(shown + paths.filter { !names.contains($0.description) }, as: selection)
    }

    /// Shows a field that has been worked out or fetched.
    package mutating func add(typed key: String) {
        add([JSONPath(key: key)])
        typedKeys.insert(key)
    }

    /// Takes in how other rows are read, which `join` has put under a key of these.
    package mutating func adopt(_ other: Schema, under key: String, beside batch: Batch) {
        if other.isSheet, !isSheet { typedKeys.formUnion(batch.allKeys.map(\.description)) }
        if !other.isSheet { typedKeys.insert(key) }
        isSheet = isSheet || other.isSheet
        sources += other.sources.map { source in
            var nested = source
            nested.prefix = key + "." + source.prefix
            return nested
        }
    }

    /// Whether a path's values are a sheet's cells, which have no type but text.
    package func holdsOnlyText(at path: JSONPath) -> Bool {
        isSheet && !typedKeys.contains(path.description) && !typedKeys.contains(path.firstKeyAndRest?.key ?? "")
    }

    mutating func rename(by names: [String: String]) {
        columns = columns.map { (names[$0.path.description].map(JSONPath.init(key:)) ?? $0.path, $0.isShown) }
    }
}
