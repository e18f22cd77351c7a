import Checker
import Formats
import JSON
import ModuleKit
import Platform
import Rendering
import Rows
import Runtime
import Testing

@Suite struct ResultsWriterTests {
    /// Writes each row as a page of a live stream.
    private func warning(writing rows: [JSON], as format: OutputFormat) throws -> String? {
        let writer = ResultsWriter(
            format, presentation: .numbered(from: 1), options: WritingOptions(), style: Style(), to: Sink { _ in })
        for (position, row) in rows.enumerated() {
            var page = Results([Record(row)])
            page.isLive = true
            page.isLast = position == rows.count - 1
            try writer.add(page)
        }
        return writer.warning
    }

    @Test(arguments: [OutputFormat.table, .csv, .tsv])
    func aKeyThatComesAfterALiveHeaderIsWarnedOf(format: OutputFormat) throws {
        #expect(try warning(writing: [["a": "1"], ["a": "2", "late": "3"]], as: format)?.contains("header") == true)
        #expect(try warning(writing: [["a": "1", "b": "2"], ["b": "3"]], as: format) == nil)
    }

    @Test func jsonLinesLoseNoLateKey() throws {
        #expect(try warning(writing: [["a": "1"], ["late": "3"]], as: .jsonl) == nil)
    }
}
