import JSON
import Platform
import Rows
import Runtime
import Text

extension Groups {
    /// More groups than this are ids, whose letter case is meant, and not labels that someone typed.
    private static var labelLimit: Int { 10_000 }

    /// Says so if `Paris` and `PARIS ` have split what looks like one group.
    func warnOfKeysSpeltAlike(to notices: Notices) {
        guard keys.count <= Self.labelLimit else { return }
        var spellings: [[String]: [String]] = [:]
        for key in keys {
            let spelling = key.map(\.plainText)
            let looseForm = spelling.map { $0.trimmed.lowercased() }
            if let other = spellings.updateValue(spelling, forKey: looseForm),
                let (first, second) = zip(other, spelling).first(where: { $0 != $1 })
            {
                return notices.warn(
                    "`\(first.singleLine.cut(to: 60))` and `\(second.singleLine.cut(to: 60))` are two groups; "
                        + "`add NAME = lower(trim(NAME))` makes them one")
            }
        }
    }
}
