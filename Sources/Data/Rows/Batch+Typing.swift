import JSON
import ModuleKit
import Values

extension Batch {
    /// One of its rows with the arrays that a sheet holds as text, for a format that can tell the two apart.
    package func restoringArrays(in row: JSON) -> JSON {
        guard schema.isSheet, row.members.contains(where: { $0.value.speltArray != nil }) else { return row }
        return JSON(
            object: row.members.map { ($0, schema.holdsOnlyText(at: JSONPath(key: $0)) ? $1.speltArray ?? $1 : $1) })
    }

    /// The readings, by path, of a sheet's columns whose text can be sent or stored as numbers.
    ///
    /// - Parameter kept: Keys, which must be found again by their spelling, and so become numbers only if that stays.
    package func numericColumns(among paths: [JSONPath], survey: Survey, keepingSpellingsOf kept: [JSONPath] = [])
        throws -> [String: Reading]
    {
        var readings: [String: Reading] = [:]
        for path in paths where schema.holdsOnlyText(at: path) {
            let column = Column(path, at: nil, survey: survey)
            column.look(at: self)
            let cells = rows.lazy.map { $0.json[path: column.path] }
            guard try column.reading.holdsOnlyNumbers(cells) else { continue }
            let isKey = kept.contains { $0.description == path.description }
            if try !isKey || cells.allSatisfy({ try column.reading.typed($0).plainText == $0.plainText }) {
                readings[path.description] = column.reading
            }
        }
        return readings
    }
}
