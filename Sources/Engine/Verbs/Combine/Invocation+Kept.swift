import Checker
import Rows
import Runtime
import Text

extension Invocation {
    /// Kept results that an answer depends on, with a warning if the API had more.
    func kept(_ name: String, at span: Span?) throws -> Results {
        let kept = try expander.kept(name, at: span)
        if let shortfall = kept.shortfall { notices.warn("`\(name)` has only what was fetched, \(shortfall.extent)") }
        return kept
    }

    func kept(_ name: Operand) throws -> Results { try kept(name.text, at: name.span) }
}
