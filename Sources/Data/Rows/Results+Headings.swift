import JSON
import ModuleKit
import Text

extension Results {
    /// A spreadsheet's rows under the spelling that other rows have for its headings, so that `ID` joins their `id`.
    package func respellingHeadings(as known: [String]) -> Results {
        guard ignoresCase else { return self }
        let own = declaredNames
        var spellings: [String: String] = [:]
        for heading in own {
            guard let other = known.matching(heading), !own.contains(other), !spellings.values.contains(other) else {
                continue
            }
            spellings[heading] = other
        }
        return spellings.isEmpty ? self : renamingKeys(by: spellings)
    }

    private func renamingKeys(by names: [String: String]) -> Results {
        func renamed(_ path: JSONPath) -> JSONPath { names[path.description].map(JSONPath.init(key:)) ?? path }
        var results = self
        results.rows = rows.map { Record(JSON(object: $0.json.members.map { (names[$0.key] ?? $0.key, $0.value) })) }
        results.ownColumns = ownColumns.map(renamed)
        results.chosenColumns = chosenColumns?.map(renamed)
        results.declaredPaths = declaredPaths.map(renamed)
        return results
    }
}
