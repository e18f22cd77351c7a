import Checker
import Essentials
import Failures
import Formats
import Guide
import JSON
import Language
import ModuleKit
import Platform
import Rows

/// The side of a session that faces the user: a terminal, or an assistant. The runtime prints nothing itself.
package protocol Frontend: AnyObject {
    /// Whether a person is typing the lines, and can be asked.
    var isInteractive: Bool { get }
    var reporter: any Reporter { get }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter
    /// Prints text. An aside is text in the middle of a line, which must stay out of a machine format.
    func show(_ text: TextOutput, settings: Settings, asAside: Bool) async throws
    /// Text as it goes to a file or a program.
    func bytes(of text: TextOutput, settings: Settings) async throws -> [UInt8]
    /// The user's own input, output and programs, where the front end has them.
    var console: (any UserConsole)? { get }
}

/// What only a front end at the user's own machine can do.
package protocol UserConsole {
    /// The size of the terminal that output goes to.
    var terminal: Terminal? { get }
    var isInputTerminal: Bool { get }

    /// Asks at the terminal. What was typed before the question does not count as its answer.
    func ask(_ question: String, echoing: Bool) throws -> String
    /// A line of standard input; `nil` at its end.
    func readLine() -> String?
    func readAll(limit: Int) throws -> Data
    func run(_ program: Program) throws -> (status: Int32, output: Data)
}

/// Prints one stage's rows, as soon as the format allows.
package protocol RowPrinter {
    func add(_ batch: Batch) throws
    /// After the last batch.
    func finish() throws
    /// After a failure, closes what was printed. Returns whether anything was.
    func abandon() -> Bool
}

/// How rows are laid out in a table. Machine formats mind only `value`.
package enum Presentation: Equatable, Sendable {
    /// Numbered from this row on.
    case numbered(from: Int)
    /// Unnumbered, since they are not the results.
    case listing
    case cards
    /// Each row with all that is inside it.
    case trees
    /// The only field of the only row, bare.
    case value
}

/// Text that a stage gives. It is a value until a front end lays it out.
package enum TextOutput {
    case lines([String])
    case lineForEachRow(RowStream, (Row) throws -> String)
    case rows(RowStream, OutputFormat)
    case help(HelpPage)
    case chart([Bar])
    case plot([Series], zone: Zone)
    case links([URL])
    /// Lines that are data, such as a dry run's: exact in a pipe, and made safe only for a terminal.
    case data([String])
    /// Bytes that go out as they are.
    case bytes(Data)
}

/// One bar of a chart.
package struct Bar {
    package let label: JSON
    /// Its value, as the row has it.
    package let figure: JSON
    package let length: Double

    package init(label: JSON, figure: JSON, length: Double) {
        self.label = label
        self.figure = figure
        self.length = length
    }
}

/// One line of a chart over time.
package struct Series {
    package let name: String
    package let points: [(time: Date, value: Double)]

    package init(name: String, points: [(time: Date, value: Double)]) {
        self.name = name
        self.points = points
    }
}

/// Takes all that is said beside the results. Tasks may share it.
package protocol Reporter: Sendable {
    func note(_ text: String)
    func warn(_ problem: any Problem)
    /// What `--verbose` shows, and what must be copied whole, such as an address to visit.
    func verbatim(_ text: String)
    func report(_ failure: Failure, on line: Line, origin: Origin, mask: KeyMask)
    /// `nil` when the work is over.
    func show(_ progress: ProgressReport?)
    /// Is called about once a second while a rate limit is waited out, and with zero at the end.
    func countDown(_ seconds: TimeInterval, for name: String, isFirst: Bool)
    /// Is called each second while a server takes its time, and with `nil` once it has answered.
    func showWait(_ seconds: Int?, for server: String)
}

extension Reporter {
    package func showWait(_ seconds: Int?, for server: String) {}
}

/// How far a long job is.
package struct ProgressReport: Sendable {
    package enum Unit: String, Sendable { case rows, requests, bytes }

    package let done: Int
    package let goal: Int?
    package let unit: Unit
    package let started: Date
    /// The time that rate limits alone will still take.
    package var leastLeft: TimeInterval = 0
}
