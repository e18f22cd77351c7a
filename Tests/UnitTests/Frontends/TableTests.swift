import JSON
import ModuleKit
import Platform
import Rows
import Testing

@testable import Rendering

private func text(_ body: (Sink) throws -> Void) rethrows -> String {
    String(decoding: try Sink.collect(body), as: UTF8.self)
}

private func records(_ json: String) throws -> [Row] { try JSON(parsing: json).elements.map(Row.init) }

@Suite struct TableTests {
    @Test(arguments: [20, 40, 60, 80]) func aTableFitsAndAligns(width: Int) throws {
        let rows = try records(
            #"[{"n":"plain","v":1},{"n":"恵比寿の寿司屋 \#(String(repeating: "長い", count: 40))","v":22},{"n":"ｶﾌｪ\u001b[2J\n","v":333}]"#
        )
        let table = Table(
            rows: rows, columns: ["v", "n", "v"], firstNumber: 1, hasHeader: true, style: Style(width: width))
        let lines = try text(table.write).split(separator: "\n").map(String.init)
        #expect(lines.count == 4)
        #expect(lines.allSatisfy { $0.width <= width && !$0.contains("\u{1B}") })
        if table.hiddenColumns.isEmpty { #expect(Set(lines.map(\.width)).count == 1) }
    }

    @Test func aNameStaysWholeBesideALongDescription() throws {
        let name = "a-name-longer-than-the-others"
        let long = String(repeating: "word ", count: 40)
        let rows = try records(#"[{"n":"a"},{"n":"b"},{"n":"\#(name)","d":"\#(long)"}]"#)
        let table = Table(rows: rows, columns: ["n", "d"], firstNumber: 1, hasHeader: true, style: Style(width: 80))
        #expect(try text(table.write).contains(name))
    }

    @Test func wrapsWordsAndJapaneseButNoAddress() {
        #expect("one two three four".wrapped(to: 10) == ["one two", "three four"])
        #expect("あいうえおかきくけこさ".wrapped(to: 10) == ["あいうえお", "かきくけこ", "さ"])
        #expect("see https://example.com/long".wrapped(to: 10) == ["see", "https://example.com/long"])
    }
}
