import CEdit
import Console
import Essentials
import Platform
import Text

/// Reads lines from the terminal through libedit's `el_*` calls, which Linux and macOS share. Use it on the main
/// thread.
package final class LineEditor {
    package enum Input: Equatable {
        case line(String)
        /// Ctrl-C.
        case dropped
        /// Ctrl-D.
        case end
    }

    /// The word before the cursor, and the ways to complete it.
    package typealias Completion = (typed: String, candidates: [Candidate])

    private static let bindings: [(keys: String, function: String)] = [
        ("^I", "apish-complete"), ("^R", "em-inc-search-prev"), ("^W", "ed-delete-prev-word"),
        ("\\e[3~", "ed-delete-next-char"),
        ("\\e[1;5C", "em-next-word"), ("\\e[1;5D", "ed-prev-word"), ("\\e[1~", "ed-move-to-beg"),
        ("\\e[4~", "ed-move-to-end"),
    ]

    private let editor: OpaquePointer?
    private let lines: OpaquePointer?
    private let history: HistoryFile
    private let console: any Console
    private let complete: (String) -> Completion
    private let keys: KeyReader
    private let screen: Descriptor
    private var wasInterrupted: Bool = false
    private var prompt: UnsafeMutablePointer<CChar>?

    /// `interruptions` is a descriptor that gets a byte at Ctrl-C.
    package init(
        history: HistoryFile, console: any Console, interruptions: Int32, complete: @escaping (String) -> Completion
    ) {
        Terminal.useUTF8()
        self.history = history
        self.console = console
        self.complete = complete
        keys = KeyReader(interruptions: interruptions)
        // With the results going to a file, the prompt still belongs on the terminal.
        screen = console.outputTerminal == nil ? .standardError : .standardOutput
        editor = el_init("apish", fdopen(STDIN_FILENO, "r"), fdopen(screen.number, "w"), fdopen(STDERR_FILENO, "w"))
        lines = history_init()
        edit_set_history_size(lines, Int32(HistoryFile.capacity))
        for line in history.load() { edit_add_history(lines, line) }
        edit_set_up(
            editor, lines, Unmanaged.passUnretained(self).toOpaque(), { LineEditor.owner(of: $0)?.prompt },
            { editor, _ in UInt8(LineEditor.owner(of: editor)?.completeWord() ?? CC_ERROR) },
            { LineEditor.owner(of: $0)?.readKey(into: $1) ?? 0 })
        // After the keymap is chosen, and before the user's own `~/.editrc`.
        for (keys, function) in Self.bindings { edit_bind(editor, keys, function) }
        el_source(editor, nil)
    }

    deinit {
        el_end(editor)
        history_end(lines)
        free(prompt)
    }

    package func read(prompt text: String) -> Input {
        free(prompt)
        prompt = strdup(text)
        // The window may have changed while a line ran, when libedit was not listening.
        el_resize(editor)
        let stopWatching = keys.watchSignals()
        markPastes(true)
        defer {
            markPastes(false)
            stopWatching()
        }
        var count: Int32 = 0
        wasInterrupted = false
        guard let line = el_gets(editor, &count) else { return wasInterrupted ? .dropped : .end }
        return .line(String(cString: line).replacing(/[\r\n]+$/, with: ""))
    }

    package func remember(_ line: String) {
        edit_add_history(lines, line)
        history.append(line)
    }

    private static func owner(of editor: OpaquePointer?) -> LineEditor? {
        edit_owner(editor).map { Unmanaged<LineEditor>.fromOpaque($0).takeUnretainedValue() }
    }

    /// Inserts what all candidates share, or else lists them.
    private func completeWord() -> Int32 {
        // The wide-character calls count as `el_deletestr` does; the others count bytes.
        guard let line = el_wline(editor)?.pointee, let start = line.buffer, let cursor = line.cursor else {
            return CC_ERROR
        }
        let units = UnsafeBufferPointer(start: start, count: cursor - start).map { UInt32(bitPattern: Int32($0)) }
        let (typed, all) = complete(String(decoding: units, as: UTF32.self))
        let candidates = all.filter {
            $0.insertion == $0.insertion.terminalSafe && !$0.insertion.contains(where: \.isNewline)
        }
        guard let first = candidates.first?.insertion else { return CC_ERROR }
        let shared = candidates.reduce(first) { String(zip($0, $1.insertion).prefix { $0 == $1 }.map(\.0)) }
        // Candidates may have the typed text in their middle, and what they share must not lose it.
        let letters = typed.lowercased().filter(\.isLetter)
        let isProgress =
            shared.count > typed.count && (letters.isEmpty || shared.lowercased().filter(\.isLetter).contains(letters))
        guard isProgress || candidates.count == 1 else {
            let terminal = console.errorTerminal ?? Terminal(width: 80, height: 24)
            console.writeError("\n" + CandidateList(candidates: candidates, terminal: terminal).text)
            return CC_REDISPLAY
        }
        el_deletestr(editor, Int32(typed.unicodeScalars.count))
        el_insertstr(editor, shared)
        return CC_REFRESH
    }

    /// Returns what libedit wants to hear: 1 for a key, 0 at the end, and -1 to give the line up.
    private func readKey(into key: UnsafeMutablePointer<wchar_t>?) -> Int32 {
        while true {
            switch keys.next() {
            case .scalar(let value):
                key?.pointee = wchar_t(value)
                return 1
            case .end:
                return 0
            case .interrupt:
                wasInterrupted = true
                return -1
            case .signal(SIGWINCH):
                el_resize(editor)
            case .signal(let number):
                yield(to: number)
            }
        }
    }

    /// Lets Ctrl-Z or Ctrl-\ have its usual effect, on a terminal that is as the system's shell expects it.
    private func yield(to number: Int32) {
        markPastes(false)
        edit_set_raw(editor, 0)
        let handler = signal(number, SIG_DFL)
        raise(number)
        signal(number, handler)
        edit_set_raw(editor, 1)
        markPastes(true)
        edit_redraw(editor)
    }

    /// Asks the terminal to put marks around what is pasted.
    private func markPastes(_ isOn: Bool) {
        guard getenv("TERM").map({ String(cString: $0) }) != "dumb" else { return }
        try? screen.write(Array("\u{1B}[?2004\(isOn ? "h" : "l")".utf8))
    }
}
