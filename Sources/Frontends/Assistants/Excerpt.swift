import Checker
import ModuleKit
import Platform
import Rendering
import Rows
import Runtime
import Text

/// What one stage printed, of which an answer shows as many whole rows or lines as fit.
final class Excerpt: RowPrinter {
    private static let byteLimit: Int = 9500
    /// No more rows than this can fit.
    private static let rowLimit: Int = 2000

    private var lines: [String] = []
    /// The first rows, up to ``rowLimit``.
    private var start: Batch?
    private var rowCount: Int = 0
    private var layout: (presentation: Presentation, settings: Settings, reporter: any Reporter)?

    init(lines: [String]) { self.lines = lines }

    init(_ presentation: Presentation, settings: Settings, reporter: any Reporter) {
        layout = (presentation, settings, reporter)
    }

    /// Shares the room so that a long table does not push out the short total after it.
    static func fitted(_ excerpts: [Excerpt]) -> [String] {
        let shown = Array(excerpts.suffix(100))
        let sizes = shown.map { $0.text(within: byteLimit).utf8.count }
        var texts = shown.map { _ in "" }
        var room = byteLimit
        for (done, position) in shown.indices.sorted(by: { sizes[$0] < sizes[$1] }).enumerated() {
            texts[position] = shown[position].text(within: room / (shown.count - done))
            room -= texts[position].utf8.count
        }
        let omission =
            shown.count < excerpts.count
            ? ["The output of the first \(excerpts.count - shown.count) stages is left out."] : []
        return omission + texts.filter { !$0.isEmpty }
    }

    func add(_ page: Batch) throws {
        var kept = page
        kept.rows = Array(page.rows.prefix(max(Self.rowLimit - rowCount, 0)))
        start.append(kept)
        rowCount += page.rows.count
    }

    func finish() {
        guard let reporter = layout?.reporter else { return }
        if rowCount == 0 { reporter.note("No rows.") }
        start?.provenance.remarkOnShortfall(to: reporter, isQuiet: false)
    }

    /// Nothing has been shown yet, and the rows before a failure are not the answer.
    func abandon() -> Bool {
        (start, rowCount) = (nil, 0)
        return false
    }

    private func text(within room: Int) -> String {
        let total = layout == nil ? lines.count : rowCount
        // The largest count that fits, by halving.
        var (fits, tooMany) = (0, min(total, Self.rowLimit) + 1)
        while tooMany - fits > 1 {
            let middle = (fits + tooMany) / 2
            if text(ofFirst: middle).utf8.count <= room { fits = middle } else { tooMany = middle }
        }
        guard fits < total else { return text(ofFirst: fits) }
        let rest = (total - fits).counted(layout == nil ? "more line" : "more row")
        return [fits > 0 ? text(ofFirst: fits) : nil, "\(rest) not shown; narrow with where, fields, skip or a total."]
            .joinedIfAny("\n") ?? ""
    }

    private func text(ofFirst count: Int) -> String {
        guard let layout, var results = start else { return lines.prefix(count).joined(separator: "\n") }
        results.rows = Array(results.rows.prefix(count))
        results.provenance.isLive = false
        let bytes = try? Sink.collect { sink in
            let writer = ResultsWriter(
                layout.settings.output, presentation: layout.presentation, options: layout.settings.writing,
                style: Style(), to: sink
            )
            try writer.add(results)
            try writer.finish()
        }
        let text = String(decoding: bytes ?? [], as: UTF8.self)
        return text.hasSuffix("\n") ? String(text.dropLast()) : text
    }
}
