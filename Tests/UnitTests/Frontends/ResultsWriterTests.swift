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
        for row in rows {
            var page = Batch([Row(row)])
            page.provenance.isLive = true
            try writer.add(page)
        }
        return writer.warning?.name
    }

    @Test(arguments: [OutputFormat.table, .csv, .tsv])
    func aKeyThatComesAfterALiveHeaderIsWarnedOf(format: OutputFormat) throws {
        #expect(try warning(writing: [["a": "1"], ["a": "2", "late": "3"]], as: format) != nil)
        #expect(try warning(writing: [["a": "1", "b": "2"], ["b": "3"]], as: format) == nil)
    }

    @Test func jsonLinesLoseNoLateKey() throws {
        #expect(try warning(writing: [["a": "1"], ["late": "3"]], as: .jsonl) == nil)
    }
}
