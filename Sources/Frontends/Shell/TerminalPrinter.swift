import Checker
import Formats
import Platform
import Rendering
import Rows
import Runtime
import Text

/// Prints one stage's rows on the screen, and says below them what is in hand.
final class TerminalPrinter: RowPrinter {
    private let presentation: Presentation
    private let settings: Settings
    private let reporter: TerminalReporter
    private let isInteractive: Bool
    private let outlet: Screen.Outlet
    private let writer: ResultsWriter
    /// That of the latest batch.
    private var provenance: Provenance = .init()

    init(_ presentation: Presentation, settings: Settings, on screen: Screen, isInteractive: Bool) {
        self.presentation = presentation
        self.settings = settings
        self.isInteractive = isInteractive
        reporter = screen.reporter
        let format = settings.output
        outlet = screen.outlet(isPaged: format != .jsonl, dataFormat: format == .table ? nil : format)
        writer = ResultsWriter(
            format, presentation: presentation, options: settings.writing, style: screen.style, to: outlet.sink)
    }

    func add(_ batch: Batch) throws {
        if batch.provenance.isLive { try outlet.stopHolding() }
        try writer.add(batch)
        provenance = batch.provenance
    }

    func finish() throws {
        try writer.finish()
        try outlet.finish()
        if let warning = writer.warning { reporter.warn(warning) }
        if ![.cards, .trees, .value].contains(presentation) { remark(on: provenance) }
    }

    func abandon() -> Bool {
        try? writer.abandon()
        try? outlet.stopHolding()
        return writer.hasStarted
    }

    private func remark(on last: Provenance) {
        let isTable = settings.output == .table
        if isTable, writer.rowCount == 0 {
            note(isInteractive && last.isReshaped ? "No rows. `back` returns to those before." : "No rows.")
        }
        if isInteractive, isTable, writer.rowCount > 0, !last.isRecord, case .numbered(let first) = presentation {
            note(summary(of: last, count: first - 1 + writer.rowCount))
        } else {
            last.remarkOnShortfall(to: reporter, isQuiet: settings.isQuiet)
        }
        guard !writer.hiddenColumns.isEmpty else { return }
        note("No room for \(writer.hiddenColumns.joined(separator: ", ").cut(to: 60)); `fields` chooses the columns.")
    }

    /// `10 of 41 rows from nyt search. `next` for more.`
    private func summary(of results: Provenance, count: Int) -> String {
        let origin = results.origin.map { " from " + $0 } ?? ""
        guard let shortfall = results.shortfall else { return count.counted("row") + origin + "." }
        guard !results.isReshaped else { return "\(count.counted("row"))\(origin), which has more than was fetched." }
        return shortfall.extent + origin + (results.hasMorePages ? ". `next` for more." : ".")
    }

    private func note(_ text: String) { if !settings.isQuiet { reporter.note(text) } }
}
