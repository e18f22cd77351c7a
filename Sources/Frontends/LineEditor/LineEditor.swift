import CEdit
import Console
import Essentials
import Platform
import Rendering
import Rows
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

    /// The word before the cursor, and for each way to complete it, what is inserted and what is listed.
    package typealias Completion = (typed: String, candidates: [(insertion: String, label: String)])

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
    private var prompt: UnsafeMutablePointer<CChar>?

    package init(history: HistoryFile, console: any Console, complete: @escaping (String) -> Completion) {
        Terminal.useUTF8()
        self.history = history
        self.console = console
        self.complete = complete
        // With the results going to a file, the prompt still belongs on the terminal.
        let screen = console.outputTerminal == nil ? STDERR_FILENO : STDOUT_FILENO
        editor = el_init("apish", fdopen(STDIN_FILENO, "r"), fdopen(screen, "w"), fdopen(STDERR_FILENO, "w"))
        lines = history_init()
        edit_set_history_size(lines, Int32(HistoryFile.capacity))
        for line in history.load() { edit_add_history(lines, line) }
        edit_set_up(editor, lines, Unmanaged.passUnretained(self).toOpaque(), { LineEditor.owner(of: $0)?.prompt }) {
            editor, _ in
            UInt8(LineEditor.owner(of: editor)?.completeWord() ?? CC_ERROR)
        }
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
        var count: Int32 = 0
        guard let line = el_gets(editor, &count) else { return count < 0 && errno == EINTR ? .dropped : .end }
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
            console.writeError("\n" + columns(candidates.map(\.label)))
            return CC_REDISPLAY
        }
        el_deletestr(editor, Int32(typed.unicodeScalars.count))
        el_insertstr(editor, shared)
        return CC_REFRESH
    }

    private func columns(_ labels: [String]) -> String {
        let terminal = console.errorTerminal ?? Terminal(width: 80, height: 24)
        let width = (labels.map(\.width).max() ?? 0) + 2
        let perLine = max(terminal.width / width, 1)
        let shown = labels.prefix(perLine * max(terminal.height - 3, 1))
        let rows = stride(from: 0, to: shown.count, by: perLine).map { start in
            shown.dropFirst(start).prefix(perLine).map { $0.padded(to: width) }.joined().trimmed
        }
        return (rows + (shown.count < labels.count ? ["… and \(labels.count - shown.count) more"] : [])).joined(
            separator: "\n") + "\n"
    }
}
