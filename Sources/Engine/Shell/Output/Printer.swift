import Essentials
import Formats
import JSON
import ModuleKit
import Platform
import Rendering
import Text

/// All that goes to standard output.
struct Printer {
    let session: Session
    let settings: Settings

    var style: Style { Style(on: session.host.console.outputTerminal, color: settings.color, host: session.host) }

    func print(_ results: Results, isNumbered: Bool = true) throws {
        try printRows(of: results, isNumbered: isNumbered)
        if results.rows.isEmpty, settings.output == .table {
            let canGoBack = session.isInteractive && results.isReshaped
            session.reporter.note(canGoBack ? "No rows. `back` returns to those before." : "No rows.")
        }
        noteExtent(of: results)
    }

    /// Says how much of the API's answer this is, if it is not all.
    func noteExtent(of results: Results) {
        guard case .pages = results.sequel, let extent = results.shortfall?.extent else { return }
        session.reporter.note(extent + (session.isInteractive ? ". `next` for more." : ". `next` or --all for more."))
    }

    /// Prints the rows after the first `skipped`, in the format of the settings.
    func printRows(of results: Results, from skipped: Int = 0, isNumbered: Bool = true) throws {
        var results = results
        if skipped > 0 {
            results.ownColumns = results.columns
            results.rows = Array(results.rows[skipped...])
        }
        switch settings.output {
        case .raw:
            guard let body = session.lastBody else {
                throw Failure.mistake("-o raw prints the last response, and there has been none")
            }
            try write(isPaged: false) { try $0.write(body) }
        case .table where results.isRecord && results.chosenColumns == nil:
            try printCards(results.rows)
        case .table:
            guard !results.rows.isEmpty else { return }
            let table = Table(
                rows: results.rows, columns: results.columns, firstNumber: isNumbered ? skipped + 1 : nil,
                hasHeader: !settings.omitsHeader, style: style)
            try write(table.write)
            if !table.hiddenColumns.isEmpty {
                session.reporter.note(
                    "No room for \(table.hiddenColumns.joined(separator: ", ").cut(to: 100)); "
                        + "`fields` chooses the columns."
                )
            }
        default:
            try write(isPaged: settings.output != .jsonl, isData: true) {
                try write(results, as: settings.output, to: $0)
            }
        }
    }

    func printCards(_ rows: [any Model]) throws {
        try write { sink in
            for (position, row) in rows.enumerated() {
                if position > 0 { try sink.line() }
                try CardView(row, style: style).write(to: sink)
            }
        }
    }

    func sheet(of results: Results, needsColumns: Bool = true) -> Sheet {
        var sheet = Sheet(rows: results.rows, columns: needsColumns ? results.columns : results.chosenColumns ?? [])
        sheet.isProjected = results.chosenColumns != nil
        sheet.isRecord = results.isRecord
        sheet.hasHeader = !settings.omitsHeader
        sheet.guardsFormulas = !settings.omitsFormulaGuard
        return sheet
    }

    /// Writes one of the formats that files have. Any other gives JSON.
    func write(_ results: Results, as format: OutputFormat, to sink: Sink) throws {
        switch format {
        case .csv: try sheet(of: results).writeCSV(to: sink)
        case .tsv: try sheet(of: results).writeTSV(to: sink)
        case .markdown: try sheet(of: results).writeMarkdown(to: sink)
        case .jsonl: try sheet(of: results, needsColumns: false).writeJSONLines(to: sink)
        case .json, .table, .raw: try sheet(of: results, needsColumns: false).writeJSON(to: sink)
        }
    }

    func write(_ body: (Sink) throws -> Void) throws { try write(isPaged: true, body) }

    /// Data goes to a pipe as it is, and to a terminal without its control characters.
    func write(isPaged: Bool, isData: Bool = false, _ body: (Sink) throws -> Void) throws {
        let console = session.host.console
        guard let terminal = console.outputTerminal, isPaged || isData else {
            // The rows of an interrupted `--all` must still get out.
            let sink = Sink { [wasCancelled = Task.isCancelled] bytes in
                if !wasCancelled { try Task.checkCancellation() }
                try send(bytes)
            }
            try body(sink)
            return try sink.flush()
        }
        var bytes = try Sink.collect(body)
        if isData { bytes = Array(String(decoding: bytes, as: UTF8.self).terminalSafe.utf8) }
        guard isPaged, console.isInputTerminal, bytes.count(where: { $0 == 0x0A }) >= terminal.height, let pager else {
            return try send(bytes)
        }
        session.reporter.clearStatus()
        let environment = session.host.environment.merging(["LESS": "FRXK"]) { own, _ in own }
        // The shell's 126 and 127 mean that the pager never started.
        if try [126, 127].contains(console.run(Program(pager, input: bytes, environment: environment))) {
            try send(bytes)
        }
    }

    /// An empty `PAGER` asks for none.
    private var pager: String? {
        guard session.host.environment["PAGER"] == nil else { return session.host.variable("PAGER") }
        return Program.exists("less", environment: session.host.environment)
            ? "less -R '-PsSpace for more, q to quit'" : nil
    }

    private func send(_ bytes: [UInt8]) throws {
        session.reporter.clearStatus()
        do {
            try session.host.console.write(bytes)
        } catch let error as FileError where error.code == EPIPE {
            throw Stop.exit(.success)
        }
    }
}

extension Context {
    var printer: Printer { Printer(session: session, settings: settings) }
}

extension Style {
    init(on terminal: Terminal?, color: ColorChoice, host: Host) {
        let isCapable = terminal != nil && host.environment["TERM"] != "dumb"
        self.init(
            width: terminal?.width,
            hasColor: color == .always || (color == .auto && isCapable && host.variable("NO_COLOR") == nil),
            hasLinks: isCapable && color != .never && Style.supportsLinks(environment: host.environment))
    }
}
