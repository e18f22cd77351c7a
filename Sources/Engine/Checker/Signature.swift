import ModuleKit

/// All that is known of a verb without running it. Checking, help, completion and the manual read this.
///
/// It never changes, and is a class only so that each call can hold it without a copy.
package final class Signature: Sendable {
    package struct Traits: OptionSet, Sendable {
        package let rawValue: Int

        package init(rawValue: Int) { self.rawValue = rawValue }

        // How its words are read.

        /// `name=value` is a plain word to it.
        package static let takesOnlyWords: Traits = .init(rawValue: 1 << 0)
        /// It takes its words apart before it expands them.
        package static let expandsItself: Traits = .init(rawValue: 1 << 1)
        /// In its words, `$.PATH` is a field of each row in turn.
        package static let expandsPerRow: Traits = .init(rawValue: 1 << 2)
        /// Its words are a request, or a verb that `runsPerRow`.
        package static let takesRequest: Traits = .init(rawValue: 1 << 3)
        /// It may follow `each` in the place of a request.
        package static let runsPerRow: Traits = .init(rawValue: 1 << 4)
        /// Its words are another program's, and so no options of ours, unless the first starts with `-`.
        package static let passesWordsOn: Traits = .init(rawValue: 1 << 5)

        /// Its text is SQL, which has its own quotes and operators.
        package static let takesSQL: Traits = .init(rawValue: 1 << 13)

        // How rows reach it and leave it.

        /// It reads the rows page by page. Any other verb runs only once they have all come.
        package static let streamsRows: Traits = .init(rawValue: 1 << 6)
        /// It makes new results. When a dry run skips it, the results are unknown too.
        package static let makesResults: Traits = .init(rawValue: 1 << 7)
        /// A later stage gets its answer, not the rows that it read.
        package static let givesAnswer: Traits = .init(rawValue: 1 << 8)
        /// It can take the text of the stage before it.
        package static let takesText: Traits = .init(rawValue: 1 << 9)

        // What it means to the session.

        package static let staysOutOfTranscript: Traits = .init(rawValue: 1 << 10)
        /// It changes a key or a module.
        package static let changesRoutes: Traits = .init(rawValue: 1 << 11)
        /// An assistant may use it. Without this, it is refused to one.
        package static let openToAssistants: Traits = .init(rawValue: 1 << 12)

        /// It works only at a terminal.
        package static let needsTerminal: Traits = .init(rawValue: 1 << 14)

        /// Its words are curl's. They may name files, which an earlier line has still to write, so its request is built only
        /// when it runs.
        package static let takesCurlWords: Traits = .init(rawValue: 1 << 15)

        /// The usual traits of a verb that only reshapes rows.
        package static let reshapes: Traits = [.streamsRows, .makesResults, .openToAssistants]
    }

    package let name: String
    package let summary: String
    package let notes: String?
    /// Replaces the usage that the parameters would give.
    package let usage: String?
    package let parameters: [Parameter]
    /// The names of the options that it takes beside those of a line.
    package let options: [String]
    package let traits: Traits
    /// Whole lines. Those of one verb run in order under `--demo`.
    package let examples: [String]

    /// For a verb that is sent as a module's command is.
    package let command: Command?

    package init(
        name: String, summary: String, notes: String?, usage: String?, parameters: [Parameter], options: [String],
        traits: Traits, examples: [String], command: Command?
    ) {
        self.name = name
        self.summary = summary
        self.notes = notes
        self.usage = usage
        self.parameters = parameters
        self.options = options
        self.traits = traits
        self.examples = examples

        self.command = command
    }
}
