import CPseudoTerminal
import Foundation

/// A program at a terminal of its own, which it controls, so that Ctrl-C is a real signal.
package final class PseudoTerminal {
    package struct Timeout: Error {
        package let awaited: String
        package let shown: String
    }

    private static let naming = NSLock()

    private let master: Int32
    private var child: pid_t = 0

    package init(_ program: String, arguments: [String] = [], environment: [String: String], columns: Int = 100) throws
    {
        let master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC)
        self.master = master
        grantpt(master)
        unlockpt(master)
        let device = Self.naming.withLock { String(cString: ptsname(master)) }
        // The first terminal that a new session opens becomes its own.
        let script = "exec <\(device) >\(device) 2>&1; stty rows 50 cols \(columns); cd; exec \"$@\""
        child = try spawn(["/bin/sh", "-c", script, "sh", program] + arguments, environment: environment)
        try type("", awaiting: "apish> ")
    }

    deinit {
        if child > 0, kill(child, SIGKILL) == 0 { _ = status(of: child) }
        close(master)
    }

    /// Returns what is shown, without escapes, once `awaited` is among it. After a whole line it also awaits the prompt.
    @discardableResult
    package func type(_ keys: String, awaiting awaited: String = "", thenPrompt: Bool? = nil) throws -> String {
        _ = write(master, keys, keys.utf8.count)
        var bytes: [UInt8] = []
        var chunk = [UInt8](repeating: 0, count: 1 << 16)
        var shown = ""
        let deadline = Date() + 60
        while Date() < deadline {
            var request = pollfd(fd: master, events: Int16(POLLIN), revents: 0)
            guard poll(&request, 1, 100) > 0, case let count = read(master, &chunk, chunk.count), count > 0 else {
                usleep(1000)
                continue
            }
            bytes += chunk[..<count].filter { $0 != 0x0D }
            let pieces = String(decoding: bytes, as: UTF8.self).components(separatedBy: "\u{1B}[")
            shown = pieces[0] + pieces.dropFirst().map { $0.drop { !$0.isLetter && $0 != "@" }.dropFirst() }.joined()
            let isReady = !(thenPrompt ?? keys.hasSuffix("\n")) || shown.contains(/(^|\n)(\[[\d,]+\] )?apish> $/)
            guard isReady, awaited.isEmpty || shown.contains(awaited) else { continue }
            if shown.hasSuffix("apish> ") { awaitRawMode() }
            return shown
        }
        throw Timeout(awaited: awaited, shown: shown)
    }

    /// Presses Ctrl-D, and returns the exit status.
    package func leave() throws -> Int32 {
        try type("\u{4}", awaiting: "\n")
        return status(of: exchange(&child, with: 0))
    }

    /// libedit prints the prompt just before it takes the terminal over. A control key typed in between would be lost.
    private func awaitRawMode() {
        var settings = termios()
        for _ in 0..<5000 where tcgetattr(master, &settings) == 0 && settings.c_lflag & tcflag_t(ICANON) != 0 {
            usleep(1000)
        }
        usleep(20_000)
    }
}
