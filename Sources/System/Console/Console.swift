import Essentials
import Platform
import Synchronization

/// The user's side of the program: the three streams, and other programs started on them.
package protocol Console: Sendable {
    /// The terminal on standard output, if there is one.
    var outputTerminal: Terminal? { get }
    /// The terminal on standard error, if there is one.
    var errorTerminal: Terminal? { get }
    var isInputTerminal: Bool { get }

    func write(_ bytes: [UInt8]) throws
    func writeError(_ text: String)
    /// One line of standard input; `nil` at its end or on Ctrl-C.
    func readLine(echoing: Bool) -> String?
    /// Drops what was typed or pasted and has not been read, so that it is not taken as the answer to a question.
    func discardPendingInput()
    func readAll(limit: Int) throws -> Data
    func run(_ program: Program) throws -> (status: Int32, output: Data)
}

package struct SystemConsole: Console {
    private let isOutputTerminal: Bool = Descriptor.standardOutput.isTerminal
    private let isErrorTerminal: Bool = Descriptor.standardError.isTerminal

    private static let discards: Atomic<Int> = .init(0)

    /// How often input has been discarded, so that whoever has read ahead can drop that too.
    package static var discardCount: Int { discards.load(ordering: .relaxed) }

    package init() {}

    package var outputTerminal: Terminal? { isOutputTerminal ? Terminal(.standardOutput) : nil }
    package var errorTerminal: Terminal? { isErrorTerminal ? Terminal(.standardError) : nil }
    package var isInputTerminal: Bool { Descriptor.standardInput.isTerminal }

    package func write(_ bytes: [UInt8]) throws { try Descriptor.standardOutput.write(bytes) }

    package func writeError(_ text: String) { try? Descriptor.standardError.write(Array(text.utf8)) }

    package func readLine(echoing: Bool) -> String? {
        var usual = termios()
        guard !echoing, tcgetattr(STDIN_FILENO, &usual) == 0 else { return Descriptor.standardInput.readLine() }
        var silent = usual
        silent.c_lflag = usual.c_lflag & ~tcflag_t(ECHO) | tcflag_t(ECHONL)
        tcsetattr(STDIN_FILENO, TCSANOW, &silent)
        defer { tcsetattr(STDIN_FILENO, TCSANOW, &usual) }
        return Descriptor.standardInput.readLine()
    }

    package func discardPendingInput() {
        tcflush(STDIN_FILENO, TCIFLUSH)
        Self.discards.add(1, ordering: .relaxed)
    }

    package func readAll(limit: Int) throws -> Data { try Descriptor.standardInput.readAll(limit: limit) }

    package func run(_ program: Program) throws -> (status: Int32, output: Data) { try program.run() }
}
