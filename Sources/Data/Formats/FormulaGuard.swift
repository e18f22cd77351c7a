import JSON
import ModuleKit
import Text

/// Keeps a spreadsheet from running a cell, by a leading `'` that can be taken off again without doubt.
enum FormulaGuard {
    static func adding(to cell: String) -> String {
        cell.utf8.first?.isLetterOrDigit == false && isNeeded(cell[...]) ? "'" + cell : cell
    }

    static func removing(from cell: String) -> String {
        guard cell.utf8.first == UInt8(ascii: "'") else { return cell }
        let rest = Substring(cell.unicodeScalars.dropFirst())
        return isNeeded(rest) ? String(rest) : cell
    }

    /// Text that only looks guarded is guarded too, so that it comes back with its own `'`.
    private static func isNeeded(_ cell: Substring) -> Bool {
        let text = cell.unicodeScalars.drop { $0 == "'" }
        switch text.drop(while: { $0 == " " }).first {
        case "=", "@", "\t", "\r", "\n", "＝", "＠", "＋", "－": return true
        case "+", "-": return ExactNumber(String(text)) == nil
        default: return false
        }
    }
}
