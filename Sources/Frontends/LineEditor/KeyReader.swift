import Console
import Essentials
import Synchronization

/// Reads keys from the terminal for libedit.
///
/// libedit's own reader signals the whole process group, retries after Ctrl-C on macOS, and knows nothing of pastes.
final class KeyReader {
    enum Key {
        case scalar(UInt32)
        case interrupt
        case end
        /// One of ``watchedSignals`` has come.
        case signal(Int32)
    }

    static let watchedSignals: [Int32] = [SIGWINCH, SIGTSTP, SIGQUIT]
    private static let pasteStart: [UInt8] = Array("\u{1B}[200~".utf8)
    private static let pasteEnd: [UInt8] = Array("\u{1B}[201~".utf8)
    private static let caughtSignal: Atomic<Int32> = .init(0)

    /// Becomes readable at Ctrl-C.
    private let interruptions: Int32
    /// What has been read, and not yet handed on. It outlasts a line, as the rest of a paste does.
    private var pending: ArraySlice<UInt8> = []
    private var discardsSeen: Int = 0

    init(interruptions: Int32) { self.interruptions = interruptions }

    var hasPending: Bool { !pending.isEmpty }

    /// Takes these bytes, if they are the next to come.
    func skip(_ sequence: String) -> Bool {
        guard pending.starts(with: sequence.utf8) else { return false }
        pending.removeFirst(sequence.utf8.count)
        return true
    }

    /// Makes text the next keys, as only text: a tab in it completes nothing, no other control key works, and a line break waits for Enter.
    func insert(_ text: String) {
        let lines = text.replacing("\t", with: " ").split(whereSeparator: \.isNewline).joined(
            separator: String(LineEditor.lineBreak))
        pending = (lines.utf8.filter { $0 >= 0x20 && $0 != 0x7F } + pending)[...]
    }

    /// Catches the signals that the editor must act on, until the returned function is called.
    func watchSignals() -> () -> Void {
        let earlier = Self.watchedSignals.map { signal($0) { KeyReader.caughtSignal.store($0, ordering: .relaxed) } }
        return { for (number, handler) in zip(Self.watchedSignals, earlier) { signal(number, handler) } }
    }

    func next() -> Key {
        // What was pasted ahead of a question was discarded with the terminal's own input.
        if exchange(&discardsSeen, with: SystemConsole.discardCount) != discardsSeen { pending = [] }
        while pending.isEmpty {
            let caught = Self.caughtSignal.exchange(0, ordering: .relaxed)
            guard caught == 0 else { return .signal(caught) }
            var watched = [interruptions, STDIN_FILENO].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
            guard poll(&watched, 2, -1) > 0 else { continue }
            if watched[0].revents != 0 {
                var byte: UInt8 = 0
                _ = read(interruptions, &byte, 1)
                return .interrupt
            }
            guard fill() else { return .end }
        }
        if pending.starts(with: Self.pasteStart) { takeInPaste() }
        return pending.isEmpty ? next() : .scalar(nextScalar())
    }

    /// Takes all that the terminal has. Left there while a line runs, a long line would be cut at 4,095 bytes.
    private func fill() -> Bool {
        guard var count = readMore(within: 0) else { return false }
        // So many bytes at once are a paste, whose rest may still be on its way.
        while count > 1000, let more = readMore(within: 20) { count = more }
        return true
    }

    /// Returns how many bytes came; `nil` if none did.
    private func readMore(within milliseconds: Int32) -> Int? {
        var request = pollfd(fd: STDIN_FILENO, events: Int16(POLLIN), revents: 0)
        var buffer = [UInt8](repeating: 0, count: 4096)
        guard poll(&request, 1, milliseconds) > 0, case let count = read(STDIN_FILENO, &buffer, buffer.count), count > 0
        else { return nil }
        pending += buffer[..<count]
        return count
    }

    private func takeInPaste() {
        while pending.suffix(8192).firstRange(of: Self.pasteEnd) == nil, pending.firstRange(of: Self.pasteEnd) == nil,
            readMore(within: 500) != nil
        {}
        let end = pending.firstRange(of: Self.pasteEnd) ?? pending.endIndex..<pending.endIndex
        let text = String(decoding: pending[..<end.lowerBound].dropFirst(Self.pasteStart.count), as: UTF8.self)
        pending = pending[end.upperBound...]
        insert(text)
    }

    private func nextScalar() -> UInt32 {
        // The first byte of a scalar has as many leading ones as the scalar has bytes.
        let length = min(max((~(pending.first ?? 0)).leadingZeroBitCount, 1), 4)
        while pending.count < length, readMore(within: 50) != nil {}
        let scalar = String(validating: pending.prefix(length), as: UTF8.self)?.unicodeScalars.first
        pending = pending.dropFirst(scalar == nil ? 1 : length)
        return scalar?.value ?? 0xFFFD
    }
}
