import Language
import ModuleKit
import Text

extension Parameter.Kind {
    /// `3` or `1-3`.
    static let rowNumbers: Parameter.Kind = .init("row number") { typed, _ in
        let text = typed.withASCIIDigits
        let ends = text.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
        guard let first = ends.first ?? nil, let last = ends.last ?? nil, ends.count <= 2, first <= last else {
            throw InvalidArgument("`\(typed)` is not a row's number, or a range such as 1-3")
        }
        return "\(first)-\(last)"
    }
}

extension Results {
    /// The rows that operands of the kind `rowNumbers` name. With no operand, the only row.
    func rows(numbered operands: [Operand]) throws -> [(number: Int, row: any Model, span: Span?)] {
        guard !operands.isEmpty else {
            guard rows.count <= 1 else { throw Failure.mistake("say which row, from 1 to \(rows.count)") }
            return [(1, try row(1, at: nil), nil)]
        }
        return try operands.flatMap { operand in
            let ends = operand.text.split(separator: "-").compactMap { Int($0) }
            // The ends are looked at first, so that a huge range is refused before it is walked.
            for end in ends { _ = try row(end, at: operand.span) }
            return (ends[0]...ends[1]).map { ($0, rows[$0 - 1], operand.span) }
        }
    }
}
