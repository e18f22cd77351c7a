import Checker
import Essentials
import Failures
import Formats
import ModuleKit
import Platform
import Rows

/// One line's way out of the program. Whatever sends a request, touches a file or starts a program has to ask here.
package final class Effects {
    /// What the lines of a session know of the outside.
    final class Shared {
        /// Standard input, once it has been read, so that every request of `each` can send it.
        var standardInput: Data?
        /// Files that a dry run would have written.
        var unwrittenFiles: Set<String> = []
        /// The body of the last response, for `-o raw`.
        var lastBody: Data?
        var wantsBrowser: Bool = false
    }

    package let permissions: Permissions
    let host: HostSystem
    let settings: Settings
    let notices: Notices
    let console: (any UserConsole)?
    let shared: Shared
    private(set) lazy var fetcher: Fetcher = .init(
        host: host, settings: settings, notices: notices, permissions: permissions)
    /// Whether the line changed something outside, so that a transcript keeps it only as a comment.
    private(set) var hasMadeLastingChange: Bool = false
    private var stepsAfterSuccess: [() throws -> Void] = []
    private var observersOfWrites: [([Int]) throws -> Void] = []
    private var ticketCount: Int = 0
    /// The locks that this line holds, so that it does not wait for itself.
    private var locks: [File: WeakLock] = [:]

    private struct WeakLock { weak var lock: LockedFile? }

    init(
        host: HostSystem, launch: Settings, settings: Settings, notices: Notices, console: (any UserConsole)?,
        shared: Shared
    ) {
        self.host = host
        self.settings = settings
        self.notices = notices
        self.console = console
        self.shared = shared
        permissions = Permissions(launch: launch, line: settings)
    }

    package var environment: Environment { host.environment }

    /// The terminal that output goes to, if there is one.
    package var terminal: Terminal? { console?.terminal }

    /// Whether there are keys to read and a whole screen to draw on.
    package var hasScreen: Bool { terminal != nil && console?.isInputTerminal == true && environment["TERM"] != "dumb" }

    package func openBrowserAfterLine() { afterSuccess { [shared] in shared.wantsBrowser = true } }

    package var patience: Patience {
        Patience(seconds: settings.longestWait) { [notices] in
            notices.note("Waiting for \($0.path), which another process holds.")
        }
    }

    /// Ends the stage, unless the effect is allowed.
    package func require(_ effect: Effect) throws { try permissions.require(effect) }

    package func reader(ofFileNamed name: String) throws -> FileReader { try FileReader(fileToRead(named: name)) }

    /// Replaces a table's file, once its rows have all come.
    package func writer(ofFileNamed name: String, as format: any TableFormat, options: TableOptions) throws
        -> any TableWriter
    {
        try format.writer(to: fileToWrite(named: name), options: options)
    }

    /// Replaces a file, once the new one is whole.
    @discardableResult
    package func replace(fileNamed name: String, writing body: (Sink) throws -> Void) throws -> File {
        let file = try fileToWrite(named: name)
        try file.replace(writing: body)
        return file
    }

    /// A file to add to, once no other apish is at it.
    package func lock(fileNamed name: String) async throws -> LockedFile {
        let file = try fileToWrite(named: name)
        let lock =
            if let held = locks[file.resolvingLinks]?.lock { held } else {
                try await LockedFile(file, patience: patience)
            }
        locks[file.resolvingLinks] = WeakLock(lock: lock)
        return lock
    }

    package func fileToRead(named name: String) throws -> File {
        try require(.readFile)
        let file = environment.file(named: name)
        if permissions.changesNothing, shared.unwrittenFiles.contains(file.path) { throw Stop.skipped }
        return file
    }

    func fileToWrite(named name: String) throws -> File {
        let file = environment.file(named: name)
        if permissions.changesNothing { shared.unwrittenFiles.insert(file.path) }
        try require(.writeFile)
        return file
    }

    /// All of standard input. It is read once, and is then the same for every stage that asks.
    package func standardInput() throws -> Data {
        try require(.readFile)
        guard !settings.start.isScriptOnStandardInput else {
            throw InvalidArgument("standard input holds the script; give that with -c or -f FILE instead")
        }
        shared.standardInput = try shared.standardInput ?? console?.readAll(limit: settings.maximumBody)
        return shared.standardInput ?? Data()
    }

    /// Asks at the terminal without echo, or reads a line from a pipe.
    package func readSecret(asking question: String, after advice: String? = nil) throws -> String {
        guard let console else { return "" }
        guard console.isInputTerminal else { return console.readLine() ?? "" }
        if let advice { notices.note(advice) }
        return try console.ask(question, echoing: false)
    }

    /// A line that has been typed at the terminal by now. It does not wait for one.
    package func lineIfTyped() -> String? {
        var input = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        guard let console, console.isInputTerminal, poll(&input, 1, 0) > 0 else { return nil }
        return console.readLine()
    }

    /// Runs a program to its end. One that Ctrl-C ended has interrupted the line.
    package func run(_ program: Program) throws -> (status: Int32, output: Data) {
        try require(.startProgram)
        guard let result = try console?.run(program) else { throw Stop.skipped }
        if result.status == 128 + SIGINT { throw CancellationError() }
        return result
    }

    package func noteLastingChange() { hasMadeLastingChange = true }

    /// Puts off an effect until every stage of the line has succeeded.
    package func afterSuccess(_ step: @escaping () throws -> Void) { stepsAfterSuccess.append(step) }

    /// Numbers for rows, which no other stage of the line has.
    package func makeTickets(_ count: Int) -> Range<Int> {
        ticketCount += count
        return ticketCount - count..<ticketCount
    }

    /// Asks to be told the tickets of the rows whose writes, later in the line, have all succeeded.
    package func afterEachWrite(_ observer: @escaping (_ tickets: [Int]) throws -> Void) {
        observersOfWrites.append(observer)
    }

    func noteWritten(tickets: [Int]) throws { for observer in observersOfWrites { try observer(tickets) } }

    func finish() throws { for step in exchange(&stepsAfterSuccess, with: []) { try step() } }

    /// Lets go of all that waits for the line's end, and so of its locks.
    func release() { (stepsAfterSuccess, observersOfWrites) = ([], []) }
}
