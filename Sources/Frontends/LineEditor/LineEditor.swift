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
        /// Ctrl-O, with what had been typed.
        case browse(String)
        /// Ctrl-X Ctrl-E, with what had been typed.
        case edit(String)
    }

    /// Stands for a line break within a pasted text.
    static let lineBreak: Character = "↵"
    /// The rest of Right's sequences, after their Escape.
    private static let rightArrow: [String] = ["[C", "OC"]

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
    /// Why the line was given up, if it was.
    private var ending: Input?
    private var promptWidth: Int = 0
    /// The oldest first.
    private var pastLines: [String]
    /// The rest of an earlier line, while it is on the screen.
    private var suggestion: String = ""
    private var lastKey: UInt32 = 0
    /// While Tab is pressed again and again: the candidates, how many were tried, and the length of the word in the line.
    private var stepping: (candidates: [String], tried: Int, length: Int)?
    /// Gives a line in colour. Without it, nothing is painted or suggested.
    package var color: ((String) -> String)?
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
        pastLines = history.load()
        edit_set_history_size(lines, Int32(HistoryFile.capacity))
        for line in pastLines { edit_add_history(lines, line) }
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

    package func read(prompt text: String, startingWith draft: String = "") -> Input {
        keys.insert(draft)
        promptWidth = text.width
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
        ending = nil
        guard let line = el_gets(editor, &count) else { return ending ?? .end }
        return .line(Self.withLineBreaks(String(cString: line).replacing(/[\r\n]+$/, with: "")))
    }

    private static func withLineBreaks(_ text: String) -> String { text.replacing(String(lineBreak), with: "\n") }

    package func remember(_ text: String) {
        let line = text.split(whereSeparator: \.isNewline).joined(separator: String(Self.lineBreak))
        pastLines.append(line)
        edit_add_history(lines, line)
        history.append(line)
    }

    private static func owner(of editor: OpaquePointer?) -> LineEditor? {
        edit_owner(editor).map { Unmanaged<LineEditor>.fromOpaque($0).takeUnretainedValue() }
    }

    /// The wide-character calls count as `el_deletestr` does; the others count bytes.
    private var buffer: (scalars: [Unicode.Scalar], cursor: Int) {
        guard let line = el_wline(editor)?.pointee, let start = line.buffer, let cursor = line.cursor,
            let end = line.lastchar
        else { return ([], 0) }
        let scalars = UnsafeBufferPointer(start: start, count: end - start).map {
            Unicode.Scalar(UInt32(bitPattern: Int32($0))) ?? " "
        }
        return (scalars, min(cursor - start, scalars.count))
    }

    private var painter: LinePainter {
        LinePainter(terminal: Terminal(screen) ?? Terminal(width: 80, height: 24), promptWidth: promptWidth)
    }

    /// Inserts what all candidates share, or else lists them. Pressed again, it steps through them.
    private func completeWord() -> Int32 {
        if let (candidates, tried, length) = stepping {
            let next = candidates[tried % candidates.count]
            el_deletestr(editor, Int32(clamping: length))
            el_insertstr(editor, next)
            stepping = (candidates, tried + 1, next.unicodeScalars.count)
            return CC_REFRESH
        }
        let before = String(String.UnicodeScalarView(buffer.scalars[..<buffer.cursor]))
        let (typed, all) = complete(
            String(before.split(separator: Self.lineBreak, omittingEmptySubsequences: false).last ?? ""))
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
            stepping = (candidates.map(\.insertion), 0, typed.unicodeScalars.count)
            return CC_REDISPLAY
        }
        el_deletestr(editor, Int32(typed.unicodeScalars.count))
        el_insertstr(editor, shared)
        return CC_REFRESH
    }

    /// Returns what libedit wants to hear: 1 for a key, 0 at the end, and -1 to give the line up.
    private func readKey(into key: UnsafeMutablePointer<wchar_t>?) -> Int32 {
        while true {
            if !keys.hasPending { paint() }
            let next = keys.next()
            let offered = eraseSuggestion()
            switch next {
            case .scalar(0x1B) where !offered.isEmpty && Self.rightArrow.contains(where: keys.skip):
                keys.insert(offered)
            case .scalar(0x0F):
                return leave(as: Input.browse)
            case .scalar(0x05) where lastKey == 0x18:
                return leave(as: Input.edit)
            case .scalar(0x18):
                lastKey = 0x18
            case .scalar(let value):
                if value != 0x09 { stepping = nil }
                lastKey = value
                key?.pointee = wchar_t(value)
                return 1
            case .end:
                return 0
            case .interrupt:
                (ending, stepping) = (.dropped, nil)
                return -1
            case .signal(SIGWINCH):
                el_resize(editor)
                if !isDumb { eraseLine() }
                if !isDumb { edit_redraw(editor) }
            case .signal(let number):
                yield(to: number)
            }
        }
    }

    private func leave(as input: (String) -> Input) -> Int32 {
        (ending, lastKey, stepping) = (
            input(Self.withLineBreaks(String(String.UnicodeScalarView(buffer.scalars)))), 0, nil
        )
        if isDumb { write("\n") } else { eraseLine() }
        return -1
    }

    private func eraseLine() { write(painter.backToStart(fromAfter: buffer.scalars[..<buffer.cursor]) + "\u{1B}[J") }

    /// While it searches the history, libedit keeps a second line in its buffer, which is left alone.
    private func paint() {
        let (scalars, cursor) = buffer
        guard let color, !scalars.isEmpty, scalars.count < 2000, scalars.allSatisfy({ $0.value >= 0x20 }) else {
            return
        }
        let line = String(String.UnicodeScalarView(scalars))
        // A line whose key was hidden would not run again.
        let earlier =
            cursor == scalars.count ? pastLines.last { $0.utf8.starts(with: line.utf8) && !$0.contains("***") } : nil
        suggestion =
            earlier.map { String(decoding: $0.utf8.dropFirst(line.utf8.count), as: UTF8.self).terminalSafe } ?? ""
        let colored = line.split(separator: Self.lineBreak, omittingEmptySubsequences: false).map { color(String($0)) }
            .joined(separator: String(Self.lineBreak))
        write(painter.painting(colored, of: scalars, cursor: cursor, suggestion: suggestion))
    }

    private func eraseSuggestion() -> String {
        if !suggestion.isEmpty { write("\u{1B}[K") }
        return exchange(&suggestion, with: "")
    }

    private var isDumb: Bool { getenv("TERM").map { String(cString: $0) } == "dumb" }

    private func write(_ text: String) { try? screen.write(Array(text.utf8)) }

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
        if !isDumb { write("\u{1B}[?2004\(isOn ? "h" : "l")") }
    }
}
