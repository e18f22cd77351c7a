import CCurses
import CPlatform
import Platform
import Text

/// Shows a browser on the terminal through ncurses. Use it on the main thread.
package final class CursesScreen {
    /// How long a pause in typing is.
    private static let tickMilliseconds: Int32 = 60
    private static let namedKeys: [Int32: Key] = [
        KEY_UP: .up, KEY_DOWN: .down, KEY_LEFT: .left, KEY_RIGHT: .right, KEY_PPAGE: .pageUp, KEY_NPAGE: .pageDown,
        KEY_HOME: .home, KEY_END: .end,
        KEY_FIND: .home, KEY_SELECT: .end, KEY_ENTER: .enter, KEY_BACKSPACE: .backspace,
    ]

    /// It is made once and kept, since libedit shares its description of the terminal.
    private var screen: OpaquePointer?

    package init() {}

    /// Runs until the user leaves or `isInterrupted`, and always gives the terminal back. Returns `false` if it is of an unknown kind.
    package func run(_ browser: inout Browser, isInterrupted: () -> Bool) -> Bool {
        Terminal.useUTF8()
        screen = screen ?? newterm(nil, fdopen(STDOUT_FILENO, "w"), fdopen(STDIN_FILENO, "r"))
        guard screen != nil else { return false }
        def_shell_mode()
        refresh()
        curses_set_up_keys(Self.tickMilliseconds)
        defer { endwin() }
        var size: (width: Int, height: Int) = (0, 0)
        while !browser.isDone, !isInterrupted(), let terminal = Terminal(.standardOutput) {
            if exchange(&size, with: (terminal.width, terminal.height)) != size {
                resizeterm(Int32(clamping: size.height), Int32(clamping: size.width))
            }
            draw(browser.frame(width: max(size.width, 10), height: size.height))
            if let key = readKey() { browser.press(key) } else { browser.catchUp() }
        }
        return true
    }

    private func draw(_ frame: Frame) {
        erase()
        for (row, line) in frame.lines.enumerated() {
            var column = 0
            for (text, look) in line {
                curses_put(
                    Int32(clamping: row), Int32(clamping: column), text, look == .heading ? 1 : 0,
                    look == .faint ? 1 : 0, look == .selected ? 1 : 0)
                column += text.width
            }
        }
        refresh()
    }

    private func readKey() -> Key? {
        var code: UInt32 = 0
        let kind = curses_read_key(&code)
        guard kind == OK else { return kind == KEY_CODE_YES ? Self.namedKeys[Int32(clamping: code)] : nil }
        return switch code {
        case 0x0A, 0x0D: .enter
        case 0x1B: .escape
        case 0x08, 0x7F: .backspace
        case ..<0x20: nil
        default: Unicode.Scalar(code).map { .letter(Character($0)) }
        }
    }
}
