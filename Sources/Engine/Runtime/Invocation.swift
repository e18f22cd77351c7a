import Checker
import Failures
import JSON
import Rows
import Text
import Values

/// What every verb is handed: its arguments, the rows before it, and a way to tell the user something.
package struct Invocation {
    package let operands: Operands
    package let input: Input
    /// Reads variables, kept results and fields.
    package let expander: Expander
    /// The line's own.
    package let settings: Settings
    package let notices: Notices
    /// Whether no stage follows.
    package let isLast: Bool

    package var call: Call { operands.call }
    package var calendar: LocalCalendar { expander.calendar }

    /// A column whose cells the verb compares or totals.
    package func column(_ path: String, at span: Span?) -> Column {
        Column(JSONPath(path), at: span, survey: expander.survey)
    }

    /// The columns that the operands of this name spell.
    package func columns(_ name: String) -> [Column] { operands.all(name).map { column($0.text, at: $0.span) } }

    /// Kept results that the stage's answer depends on.
    package func kept(_ name: String, at span: Span?, need: Input.Need) throws -> Batch {
        let kept = try expander.kept(name, at: span)
        try input.checker.check(kept.provenance, for: need, name: name)
        return kept
    }
}
