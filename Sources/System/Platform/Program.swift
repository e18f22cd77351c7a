import CPlatform
import Essentials
import Synchronization

/// A command for `/bin/sh`. Text from elsewhere goes in as `"$1"` or on standard input, never into the command.
package struct Program: Sendable {
    /// What becomes of its standard output.
    package enum Output: Sendable {
        case shared
        /// It is returned, if it has no more than this many bytes.
        case captured(limit: Int)
        /// It goes to standard error, and nobody waits for the program to end.
        case unattended
    }

    private static let shell: File = .init("/bin/sh")

    package let command: String
    package let arguments: [String]
    /// With none, the program keeps apish's own input.
    package let input: [UInt8]?
    package var environment: [String: String]
    package var output: Output = .shared

    package init(_ command: String, arguments: [String] = [], input: [UInt8]? = nil, environment: [String: String]) {
        self.command = command
        self.arguments = arguments
        self.input = input
        self.environment = environment
    }

    /// A program and its arguments, none of which any shell reads.
    package init(words: [String], input: [UInt8]?, environment: [String: String]) {
        self.init(#"exec "$@""#, arguments: words, input: input, environment: environment)
    }

    /// Runs it to its end. If the task is cancelled, the program is told to end, and is not waited for long.
    package func run() throws -> (status: Int32, output: Data) {
        let feed = try input.map { _ in try Pipe() }
        let limit: Int? = if case .captured(let limit) = output { limit } else { nil }
        let capture = try limit.map { _ in try Pipe() }
        let child = try spawn(input: feed?.reader, output: capture?.writer)
        capture?.closeWriter()
        if let feed, let input {
            feed.closeReader()
            // The program is free to stop reading, or to write before it has read everything.
            startThread {
                try? Descriptor(feed.writer, file: Self.shell).write(input)
                feed.closeWriter()
            }
        }
        if case .unattended = output { return (0, Data()) }
        do {
            let bytes = try capture.map {
                try Descriptor($0.reader, file: File("the program's output")).readAll(limit: limit ?? 0)
            }
            return (try Self.wait(for: child), bytes ?? Data())
        } catch {
            kill(child, SIGTERM)
            throw error
        }
    }

    private static func wait(for child: pid_t) throws -> Int32 {
        var status: Int32 = 0
        var pause: useconds_t = 100
        // Ctrl-C reaches the program too, which gets a moment to put the terminal back.
        var deadline: ContinuousClock.Instant?
        while waitpid(child, &status, WNOHANG) == 0 {
            if Task.isCancelled { deadline = deadline ?? .now + .milliseconds(300) }
            if let deadline, deadline < .now { throw CancellationError() }
            usleep(pause)
            pause = min(pause + pause / 4, 20_000)
        }
        return exit_status(status)
    }

    /// `Process` gives its child a process group of its own, where a pager could not read the terminal.
    private func spawn(input: Int32?, output captured: Int32?) throws(FileError) -> pid_t {
        #if canImport(Darwin)
            var actions: posix_spawn_file_actions_t?
            var attributes: posix_spawnattr_t?
        #else
            var actions = posix_spawn_file_actions_t()
            var attributes = posix_spawnattr_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        if let input { posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO) }
        if let captured { posix_spawn_file_actions_adddup2(&actions, captured, STDOUT_FILENO) }
        if case .unattended = output { posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO) }
        // This thread blocks every signal and the process ignores some. The child should inherit neither.
        var none = sigset_t()
        var all = sigset_t()
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        let words = (["sh", "-c", command, "sh"] + arguments).map { strdup($0) }
        let variables = environment.map { strdup("\($0)=\($1)") }
        defer {
            for text in words + variables { free(text) }
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        var child: pid_t = 0
        let code = posix_spawn(&child, Self.shell.path, &actions, &attributes, words + [nil], variables + [nil])
        guard code == 0 else { throw FileError("start", Self.shell, code: code) }
        return child
    }
}

/// The two ends of a pipe, which no program inherits unless it is handed one. Each is closed once.
private final class Pipe: Sendable {
    let reader: Int32
    let writer: Int32
    private let openEnds: Mutex<Set<Int32>>

    init() throws(FileError) {
        var ends: [Int32] = [-1, -1]
        guard pipe(&ends) == 0 else { throw FileError("open", File("a pipe")) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        reader = ends[0]
        writer = ends[1]
        openEnds = Mutex(Set(ends))
    }

    deinit { for end in openEnds.withLock(\.self) { close(end) } }

    func closeReader() { closeEnd(reader) }
    func closeWriter() { closeEnd(writer) }

    private func closeEnd(_ end: Int32) {
        if openEnds.withLock({ $0.remove(end) }) != nil { close(end) }
    }
}
