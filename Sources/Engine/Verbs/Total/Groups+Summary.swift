import Checker
import JSON
import Rows
import Runtime
import Text
import Time
import Values

extension Groups {
    /// More groups than this are ids, whose letter case is meant, and not labels that someone typed.
    private static var labelLimit: Int { 10_000 }

    /// A row for each group, with its key and its totals, the largest first total first.
    ///
    /// - Parameters:
    ///   - reading: That of the totals, if they may be dates.
    ///   - appendTotals: Appends a cell for each name.
    func summary(
        by columns: [Column], named totalNames: [String], readAs reading: Reading? = nil, after last: Batch,
        in stage: Invocation,
        appendTotals: (State, Cells) -> Void
    ) throws -> Batch {
        if states.count <= Self.labelLimit { warnOfKeysSpeltAlike(to: stage.notices) }
        let totals = Cells(expectedCount: states.count * totalNames.count)
        for state in states { appendTotals(state, totals) }
        var (largestFirst, orderKeys) = (OrderKey(isDescending: true), KeyList())
        for first in stride(from: 0, to: totals.count, by: totalNames.count) {
            try largestFirst.append(totals[first], readAs: reading ?? Reading(zone: .utc), to: &orderKeys.bytes)
            orderKeys.endKey()
        }

        let names = Self.names(of: columns, besides: totalNames) + totalNames
        let builder = JSONBuilder()
        let members = names.map(builder.key)
        for group in try orderKeys.order() {
            builder.addObject {
                for column in members.indices {
                    builder.add(members[column])
                    let total = column - keys.count
                    builder.add(total < 0 ? keys[column][group] : totals[group * totalNames.count + total])
                }
            }
        }
        return last.summarized(as: try builder.finish(), columns: names, by: stage.call.name)
    }

    /// A key's column whose name a total has taken is called `value`.
    private static func names(of columns: [Column], besides totals: [String]) -> [String] {
        var taken = Set(totals)
        return columns.map { column in
            var name = totals.contains(column.path.description) ? "value" : column.path.description
            while !taken.insert(name).inserted { name += "_" }
            return name
        }
    }

    /// Says so if `Paris` and `PARIS ` have split what looks like one group.
    private func warnOfKeysSpeltAlike(to notices: Notices) {
        var spellings: [[String]: [String]] = [:]
        for spelling in states.indices.map({ group in keys.map { $0[group].plainText } }) {
            let other = spellings.updateValue(spelling, forKey: spelling.map { $0.trimmed.lowercased() })
            guard let (first, second) = zip(other ?? [], spelling).first(where: { $0 != $1 }) else { continue }
            return notices.warn(VerbProblem.groupsSpeltAlike(first, second))
        }
    }
}
