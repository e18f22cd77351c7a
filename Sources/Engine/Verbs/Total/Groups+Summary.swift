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
    /// - Parameter reading: That of the totals, if they may be dates.
    func summary(
        by columns: [Column], named totalNames: [String], readAs reading: Reading? = nil, after last: Batch,
        in stage: Invocation,
        totals: (State) -> [JSON]
    ) throws -> Batch {
        let keys = try finishKeys()
        if keys.count <= Self.labelLimit { Self.warnOfKeysSpeltAlike(keys, to: stage.notices) }
        let names = Self.names(of: columns, besides: totalNames) + totalNames
        let builder = JSONBuilder()
        let members = names.map(builder.key)
        var (largestFirst, orderKeys) = (OrderKey(isDescending: true), OrderedKeys())
        for (key, state) in zip(keys, states) {
            let figures = totals(state)
            builder.addObject {
                for (member, cell) in zip(members, key + figures) {
                    builder.add(member)
                    builder.add(cell)
                }
            }
            var orderKey: [UInt8] = []
            try figures[0].withCell {
                try largestFirst.append($0, readAs: reading ?? Reading(zone: .utc), to: &orderKey)
            }
            orderKeys.append(orderKey)
        }
        let rows = try builder.finish()
        return last.summarized(as: try orderKeys.order().map { rows[$0] }, columns: names, by: stage.call.name)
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
    private static func warnOfKeysSpeltAlike(_ keys: [ArraySlice<JSON>], to notices: Notices) {
        var spellings: [[String]: [String]] = [:]
        for spelling in keys.map({ $0.map(\.plainText) }) {
            let other = spellings.updateValue(spelling, forKey: spelling.map { $0.trimmed.lowercased() })
            guard let (first, second) = zip(other ?? [], spelling).first(where: { $0 != $1 }) else { continue }
            return notices.warn(VerbProblem.groupsSpeltAlike(first, second))
        }
    }
}
