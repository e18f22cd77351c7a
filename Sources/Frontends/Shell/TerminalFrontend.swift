import Checker
import Console
import Essentials
import Formats
import Platform
import Rendering
import Runtime
import Text

/// The front end on the three standard streams: results on the output, and all else on standard error.
final class TerminalFrontend: Frontend, UserConsole {
    let isInteractive: Bool
    let screen: Screen
    private let streams: any Console
    private let terminalReporter: TerminalReporter

    init(console: any Console, host: HostSystem, color: ColorChoice, isInteractive: Bool) {
        self.isInteractive = isInteractive
        streams = console
        terminalReporter = TerminalReporter(
            console: console, environment: host.environment, clock: host.clock, color: color)
        screen = Screen(console: console, environment: host.environment, color: color, reporter: terminalReporter)
    }

    var reporter: any Reporter { terminalReporter }
    var console: (any UserConsole)? { self }
    var terminal: Terminal? { streams.outputTerminal }
    var isInputTerminal: Bool { streams.isInputTerminal }

    func makePrinter(_ presentation: Presentation, settings: Settings) -> any RowPrinter {
        TerminalPrinter(presentation, settings: settings, on: screen, isInteractive: isInteractive)
    }

    func show(_ text: TextOutput, settings: Settings, asAside: Bool) async throws {
        guard !asAside else {
            let bytes = try await text.plainBytes(options: settings.writing)
            terminalReporter.show(nil)
            return streams.writeError(String(decoding: bytes, as: UTF8.self).terminalSafe)
        }
        let outlet =
            switch text {
            case .help, .chart, .plot: screen.outlet(isPaged: true)
            case .data: screen.outlet(isPaged: false, dataFormat: .raw)
            case .rows(_, let format): screen.outlet(isPaged: false, dataFormat: format == .table ? nil : format)
            case .lines, .lineForEachRow, .links, .bytes: screen.outlet(isPaged: false)
            }
        try await text.write(to: outlet.sink, style: screen.style, options: settings.writing, warn: reporter.warn)
        try outlet.finish()
    }

    func ask(_ question: String, echoing: Bool) throws -> String {
        terminalReporter.show(nil)
        streams.discardPendingInput()
        streams.writeError(question)
        if let answer = streams.readLine(echoing: echoing) { return answer }
        streams.writeError("\n")
        try Task.checkCancellation()
        return ""
    }

    func readLine() -> String? { streams.readLine(echoing: true) }

    func readAll(limit: Int) throws -> Data { try streams.readAll(limit: limit) }

    func run(_ program: Program) throws -> (status: Int32, output: Data) {
        terminalReporter.show(nil)
        return try streams.run(program)
    }
}
