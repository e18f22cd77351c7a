import Language

/// What can stand in place of the word before the cursor.
package struct Completions: Sendable {
    package struct Candidate: Equatable, Sendable {
        /// What stays in front of the value, such as `sort=`.
        package var prefix: String = ""
        package let value: String
        /// Whether the word ends here. One that ends in `=`, `.` or `/` goes on.
        package var isWhole: Bool = true
        var needsQuotes: Bool = false
        /// What it does, or a value that it has.
        package var summary: String?

        /// As it is typed at the prompt.
        package var insertion: String {
            let quoted = needsQuotes ? value.asWord : value
            return prefix + (isWhole ? quoted + " " : quoted == value ? value : String(quoted.dropLast()))
        }
    }

    /// The word that they replace, as it was typed.
    package let typed: String
    package let candidates: [Candidate]
}
