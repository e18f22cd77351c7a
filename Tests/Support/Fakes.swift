import Console
import Foundation
import ModuleKit
import Platform
import Synchronization

/// A clock that moves only when it is slept on, or told to.
package final class FakeClock: WallClock {
    /// Noon on 3 April 2024, UTC.
    package static let start = Date(timeIntervalSince1970: 1_712_145_600)

    package let zone: Zone
    private let passed = Mutex<TimeInterval>(0)

    package init(zone: Zone = .utc) { self.zone = zone }

    package var elapsed: TimeInterval { passed.withLock(\.self) }
    package var now: Date { Self.start + elapsed }

    package func advance(_ seconds: TimeInterval) { passed.withLock { $0 += seconds } }

    package func sleep(seconds: TimeInterval) async throws {
        try Task.checkCancellation()
        advance(seconds)
    }
}

/// A console that keeps what is written, and notes programs instead of starting them.
package final class FakeConsole: Console {
    package struct State: Sendable {
        package var output: [UInt8] = []
        package var errors = ""
        package var input: [String] = []
        package var programs: [Program] = []
    }

    package let outputTerminal: Terminal?
    package let errorTerminal: Terminal?
    package let isInputTerminal: Bool
    private let state: Mutex<State>

    package init(terminal: Terminal? = nil, input: [String] = []) {
        outputTerminal = terminal
        errorTerminal = terminal
        isInputTerminal = terminal != nil
        state = Mutex(State(input: input))
    }

    /// What has come since the last call.
    package func take() -> State { state.withLock { exchange(&$0, with: State(input: $0.input)) } }

    package func write(_ bytes: [UInt8]) { state.withLock { $0.output += bytes } }
    package func writeError(_ text: String) { state.withLock { $0.errors += text } }
    package func readLine(echoing: Bool) -> String? {
        state.withLock { $0.input.isEmpty ? nil : $0.input.removeFirst() }
    }
    package func discardPendingInput() {}
    package func readAll(limit: Int) -> Data {
        Data(state.withLock { exchange(&$0.input, with: []) }.joined(separator: "\n").utf8)
    }

    package func run(_ program: Program) -> (status: Int32, output: Data) {
        state.withLock { $0.programs.append(program) }
        return (0, Data())
    }
}

/// SplitMix64, so that a property test makes the same cases every time.
package struct SeededGenerator: RandomNumberGenerator, Sendable {
    private var state: UInt64

    package init(seed: Int) { state = UInt64(seed) }

    package mutating func next() -> UInt64 {
        state &+= 0x9E37_79B9_7F4A_7C15
        let first = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
        let second = (first ^ first >> 27) &* 0x94D0_49BB_1331_11EB
        return second ^ second >> 31
    }

    package mutating func number(_ range: Range<Int>) -> Int { Int.random(in: range, using: &self) }

    package mutating func pick<Element>(_ choices: [Element]) -> Element { choices[number(0..<choices.count)] }

    /// Text that is thick with the characters that quoting and encoding get wrong.
    package mutating func text(upTo length: Int = 8, lineBreaks: Bool = true) -> String {
        let scalars = Array(
            ("ab Z09,;|\t\"'\\$#=+-@%&/?.{}[]!“寿é😀\u{301}\u{3000}" + (lineBreaks ? "\n\r" : "")).unicodeScalars)
        return String(String.UnicodeScalarView((0..<number(0..<length + 1)).map { _ in pick(scalars) }))
    }
}
