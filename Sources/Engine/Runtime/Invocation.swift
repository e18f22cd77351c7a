import Checker
import Rows

/// What every verb is handed: its arguments, the rows before it, and a way to tell the user something.
package struct Invocation {
    package let operands: Operands
    package let input: Input
    /// Reads variables, kept results and fields.
    package let expander: Expander
    /// The line's own.
    package let settings: Settings
    package let calendar: LocalCalendar
    package let notices: Notices

    package var call: Call { operands.call }

    /// The paths that the operands of this name spell.
    package func paths(_ name: String) -> [NamedPath] { operands.all(name).map { NamedPath($0.text, at: $0.span) } }
}
