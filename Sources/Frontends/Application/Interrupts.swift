import Dispatch
import Essentials
import Platform
import Synchronization

/// Turns Ctrl-C into the cancellation of a task.
///
/// The handler only writes a byte to a pipe, which is safe there. Leaving from it would leave the terminal raw.
enum Interrupts {
    private static let interrupt: UInt8 = 0
    private static let done: UInt8 = 1
    /// How long an interrupted task has to clean up.
    private static let grace: Duration = .milliseconds(800)
    private static let wasAskedToEnd: Atomic<Bool> = .init(false)

    private static let signalPipe: (reader: Int32, writer: Int32) = {
        var ends: [Int32] = [-1, -1]
        pipe(&ends)
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (ends[0], ends[1])
    }()

    /// Gets a byte at each signal, for a reader that waits for keys.
    static var descriptor: Int32 { signalPipe.reader }

    /// Whether the terminal has closed, or the process was told to end.
    static var isEnding: Bool { wasAskedToEnd.load(ordering: .relaxed) }

    static func install() {
        // A closed standard stream would be taken by the next file that is opened, such as the pipe below.
        for stream in STDIN_FILENO...STDERR_FILENO where fcntl(stream, F_GETFD) < 0 { _ = open("/dev/null", O_RDONLY) }
        // Made now, since a handler must not be the first to touch them.
        _ = (signalPipe, isEnding)
        // A closed pipe or a file past its size limit is an error of the write, to be handled there.
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
        // If a parent left this ignored, the status of every program that apish starts would be lost.
        signal(SIGCHLD, SIG_DFL)
        // Without SA_RESTART, so that libedit's read returns.
        var action = sigaction()
        let handler: @convention(c) (Int32) -> Void = { number in
            if number != SIGINT { Interrupts.wasAskedToEnd.store(true, ordering: .relaxed) }
            Interrupts.post(Interrupts.interrupt)
        }
        #if canImport(Darwin)
            action.__sigaction_u.__sa_handler = handler
        #else
            action.__sigaction_handler.sa_handler = handler
        #endif
        for number in [SIGINT, SIGTERM, SIGHUP] where !isIgnored(number) { sigaction(number, &action, nil) }
    }

    /// Blocks the main thread until `work` is done, and cancels it on Ctrl-C.
    ///
    /// - Parameter isLastWork: Whether the process ends after it, and so may as well end without it.
    static func wait<Result: Sendable>(isLastWork: Bool = false, _ work: @escaping @Sendable () async -> Result)
        -> Result
    {
        // What was pressed at the prompt is not meant for this task.
        while !isEnding, !isLastWork, take(within: 0) != nil {}
        let outcome = Outcome<Result>()
        let task = Task(executorPreference: ThreadExecutor.shell) {
            let result = await work()
            outcome.value.withLock { $0 = result }
            post(done)
        }
        var deadline: ContinuousClock.Instant?
        var interruptCount = 0
        while true {
            let byte = take(within: 50)
            if byte == done, let result = outcome.value.withLock(\.self) { return result }
            if byte == interrupt { task.cancel() }
            // A task that is blocked in a write cannot be cancelled, and must not keep the process from ending.
            if isEnding || (isLastWork && byte == interrupt) { deadline = deadline ?? .now + grace }
            // Writes in flight are waited for, unless Ctrl-C is pressed again.
            if byte == interrupt { interruptCount += 1 }
            if Shield.isUp, interruptCount < 2, deadline != nil { deadline = .now + grace }
            if let deadline, deadline < .now { _exit(128 + SIGINT) }
        }
    }

    /// Whether Ctrl-C was pressed since the last call, or the process should end.
    static func takeInterruption() -> Bool { isEnding || take(within: 0) == interrupt }

    /// As ``wait(isLastWork:_:)``, for a moment's work between two keys, which must leave a Ctrl-C to the reader of keys.
    static func ask<Result: Sendable>(_ work: @escaping @Sendable () async -> Result) -> Result {
        let outcome = Outcome<Result>()
        let done = DispatchSemaphore(value: 0)
        Task(executorPreference: ThreadExecutor.shell) {
            let result = await work()
            outcome.value.withLock { $0 = result }
            done.signal()
        }
        while true {
            done.wait()
            if let result = outcome.value.withLock(\.self) { return result }
        }
    }

    private final class Outcome<Value: Sendable>: Sendable {
        let value: Mutex<Value?> = .init(nil)
    }

    /// `nohup`, and a shell that starts a job in the background, ask for a signal to be ignored.
    private static func isIgnored(_ number: Int32) -> Bool {
        // `signal` answers only by setting the action, which the caller sets next in any case.
        unsafeBitCast(signal(number, SIG_IGN), to: Int.self) == unsafeBitCast(SIG_IGN, to: Int.self)
    }

    private static func post(_ byte: UInt8) {
        var byte = byte
        let saved = errno
        write(signalPipe.writer, &byte, 1)
        errno = saved
    }

    private static func take(within milliseconds: Int32) -> UInt8? {
        var request = pollfd(fd: signalPipe.reader, events: Int16(POLLIN), revents: 0)
        var byte: UInt8 = 0
        return poll(&request, 1, milliseconds) > 0 && read(signalPipe.reader, &byte, 1) == 1 ? byte : nil
    }
}
