import Checker
import Language
import ModuleKit

/// How a call's words refer to the rows before it.
extension Call {
    /// Whether it is `post` or its like with no body of its own, as if it took that from the stage before.
    var seemsToWantRowsAsBody: Bool {
        guard form == .direct, ["post", "put", "patch"].contains(name), bindings.count == 1 else { return false }
        return bodyOption.map { $0.value?.literal == "-" } ?? !readsRowsInWords
    }

    /// Whether a word has `$count`, which is only as whole as the rows are.
    var countsRowsInWords: Bool {
        hasExpansions
            && words.contains { $0.expansions.contains { if case .named("count", _, _) = $0 { true } else { false } } }
    }

    /// Whether a word refers to the rows as a whole, as `$3.login` and `$count` do, so that they must all have come.
    var readsRowsInWords: Bool {
        guard hasExpansions || inner?.hasExpansions == true else { return false }
        return (words + (inner?.words ?? [])).contains { word in
            word.expansions.contains { expansion in
                switch expansion {
                case .row: true
                case .environment: false
                case .currentRow: !has(.expandsPerRow)
                case .named(let name, _, _): name == "count"
                }
            }
        }
    }
}
