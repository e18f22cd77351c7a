import Checker
import Console
import Essentials
import Formats
import Platform
import Rendering
import Rows
import Runtime
import Text

/// Standard output, which may be a terminal with a pager.
struct Screen {
    let console: any Console
    let environment: Environment
    let color: ColorChoice
    let reporter: TerminalReporter

    var style: Style { Style(on: console.outputTerminal, color: color, environment: environment) }

    /// A way to write one stage's output.
    ///
    /// - Parameter dataFormat: Set for data, which goes to a pipe as it is, and to a terminal without control characters.
    func outlet(isPaged: Bool, dataFormat: OutputFormat? = nil) -> Outlet {
        Outlet(
            on: self, isPaged: isPaged && console.outputTerminal != nil && console.isInputTerminal,
            dataFormat: dataFormat)
    }

    /// Sends bytes on as they come, or holds them to see whether they need the pager.
    final class Outlet {
        private let screen: Screen
        private let dataFormat: OutputFormat?
        /// An outlet that is made after Ctrl-C still writes, so that the rows of an interrupted `--all` get out.
        private let wasCancelled: Bool = Task.isCancelled
        private var held: [UInt8]?
        private(set) lazy var sink: Sink = .init { [unowned self] in try take($0) }

        fileprivate init(on screen: Screen, isPaged: Bool, dataFormat: OutputFormat?) {
            self.screen = screen
            self.dataFormat = dataFormat
            held = isPaged ? [] : nil
        }

        /// For output that must be seen as it comes.
        func stopHolding() throws { try exchange(&held, with: nil).map(screen.send) }

        func finish() throws {
            try sink.flush()
            guard let bytes = exchange(&held, with: nil) else { return }
            if try !screen.page(bytes) { try screen.send(bytes) }
        }

        private func take(_ bytes: [UInt8]) throws {
            if !wasCancelled { try Task.checkCancellation() }
            var shown = bytes
            if let dataFormat, screen.console.outputTerminal != nil {
                let text = String(decoding: bytes, as: UTF8.self).terminalSafe
                shown = Array(
                    (dataFormat == .json || dataFormat == .jsonl ? screen.style.coloringJSON(text) : text).utf8)
            }
            if held?.append(contentsOf: shown) == nil { try screen.send(shown) }
        }
    }

    /// Shows output that is too long for the terminal through the pager. Returns whether it did.
    private func page(_ bytes: [UInt8]) throws -> Bool {
        guard let terminal = console.outputTerminal, bytes.count(where: { $0 == 0x0A }) >= terminal.height, let pager
        else { return false }
        reporter.show(nil)
        let variables = environment.variables.merging(["LESS": "FRXK"]) { own, _ in own }
        // The shell's 126 and 127 mean that the pager never started.
        return try ![126, 127].contains(console.run(Program(pager, input: bytes, environment: variables)).status)
    }

    /// An empty `PAGER` asks for none.
    private var pager: String? {
        guard environment.variables["PAGER"] == nil else { return environment["PAGER"] }
        return environment.hasProgram("less") ? "less -R '-PsSpace for more, q to quit'" : nil
    }

    private func send(_ bytes: [UInt8]) throws {
        reporter.show(nil)
        do {
            try console.write(bytes)
        } catch let error as FileError where error.code == EPIPE {
            throw Stop.outputClosed
        }
    }
}

extension Style {
    package init(on terminal: Terminal?, color: ColorChoice, environment: Environment) {
        let isCapable = terminal != nil && environment["TERM"] != "dumb"
        self.init(
            width: terminal?.width,
            hasColor: color == .always || (color == .auto && isCapable && environment["NO_COLOR"] == nil),
            hasLinks: isCapable && color != .never && Style.supportsLinks(environment: environment.variables))
    }
}
