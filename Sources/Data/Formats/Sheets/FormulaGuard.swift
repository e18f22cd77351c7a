import Text
import Values

/// Keeps a spreadsheet from running a cell, by a leading `'` that can be taken off again without doubt.
enum FormulaGuard {
    static let mark: UInt8 = .init(ascii: "'")

    static func removed(from cell: Bytes) -> Bytes {
        guard cell.first == mark, case let rest = Bytes(rebasing: cell.dropFirst()), isNeeded(rest) else { return cell }
        return rest
    }

    /// Text that only looks guarded is guarded too, so that it comes back with its own `'`.
    static func isNeeded(_ cell: Bytes) -> Bool {
        guard cell.first?.isLetterOrDigit == false else { return false }
        let text = cell.drop { $0 == mark }
        switch String(decoding: text.drop { $0 == 0x20 }.prefix(3), as: UTF8.self).unicodeScalars.first {
        case "=", "@", "\t", "\r", "\n", "＝", "＠", "＋", "－": return true
        case "+", "-": return Number(plain: Bytes(rebasing: text)) == nil
        default: return false
        }
    }
}
