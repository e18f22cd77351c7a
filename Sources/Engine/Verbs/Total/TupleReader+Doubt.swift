import JSON
import Rows
import Runtime

extension TupleReader {
    /// Says so if arrays have made a total count something more often than was probably meant.
    func warnOfDoubt(to notices: Notices) {
        switch doubt {
        case .crossedLists(let first, let second)?:
            notices.warn(
                "`\(first)` and `\(second)` are separate lists, so every element of one counts with every element of "
                    + "the other; paths through one array, such as items.sku and items.price, stay in step")
        case .repeatedValue(let path)?:
            notices.warn("a row's `\(path)` counts more than once in a group, as its array has that key more than once")
        case nil:
            break
        }
    }
}
