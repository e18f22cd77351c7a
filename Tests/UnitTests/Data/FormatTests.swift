import Formats
import Foundation
import JSON
import ModuleKit
import Platform
import Rendering
import Support
import Testing

private func text(_ body: (Sink) throws -> Void) rethrows -> String {
    String(decoding: try Sink.collect(body), as: UTF8.self)
}

private func records(_ json: String) throws -> [any Model] { try JSON(parsing: json).elements.map(Record.init) }

@Suite struct FormatTests {
    @Test(arguments: [
        "login,zip\nzoë,01234\n", "login;zip\r\nzoë;01234\r\n;\r\n", "login\tzip\rzoë\t01234",
        "sep=;\nlogin;zip\nzoë;01234\n",
        "\n\"login\",\"zip\"\n\n\"zoë\", \"01234\"\n\"\",\"\"\n", "Members\nlogin,zip\nzoë,01234\n",
        "Members,,\n,,\n login ,zip,\nzoë,01234,\n",
        "Members, as of May\n\nlogin;zip\nzoë;01234\n", "login|zip\nzoë|01234\n", "login, zip\nzoë, 01234\n",
    ])
    func loadsCSVAsPeopleSaveIt(file: String) throws {
        #expect(
            try LoadedRows(separated: file, usualSeparator: ",").rows.map(\.description) == [
                #"{"login":"zoë","zip":"01234"}"#
            ])
    }

    @Test(arguments: [
        ("a,b\n1,2\n3,4,5\n6,7\n", 3), ("a,b\n1,\"2\n3,4\n", 2), ("a,b\n1,2,3\n4,5,6\n", 2),
        ("name\nSmith, J\nJones, K\nLee, A\n", 2),
    ])
    func namesTheLineOfAnAmbiguousFile(file: String, line: Int) {
        #expect(
            #expect(throws: LoadedRows.Mistake.self) { try LoadedRows(separated: file, usualSeparator: ",") }?.line
                == line)
    }

    @Test func aLastColumnMayLackAName() throws {
        #expect(try LoadedRows(separated: "a,b,\n1,2,3\n4,5,6", usualSeparator: ",").header == ["a", "b", "column3"])
    }

    @Test func aRowWithNoValueSurvivesInCSVAndIsCountedInTSV() throws {
        let sheet = Sheet(rows: try records(#"[{"a":"","b":null},{"a":1,"b":2}]"#), columns: ["a", "b"])
        #expect(try LoadedRows(separated: text(sheet.writeCSV), usualSeparator: ",").rows.count == 2)
        #expect(
            try LoadedRows(separated: text(sheet.writeTSV), usualSeparator: "\t").notes == ["Passed over 1 empty row."])
    }

    @Test func readsTSVFromASpreadsheet() throws {
        let rows = try LoadedRows(separated: "a\tb\r\n\"x\ny\"\tC:\\Users\\new\r\n", usualSeparator: "\t").rows
        #expect(rows.map { [$0["a"].scalar, $0["b"].scalar] } == [["x\ny", #"C:\Users\new"#]])
    }

    @Test(arguments: 0..<6, [",", "\t"] as [Unicode.Scalar])
    func loadGivesBackWhatSaveWrote(seed: Int, separator: Unicode.Scalar) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<60 {
            let keys = (0..<random.number(1..<4)).map { "k\($0)" }
            // Every row has something in it, since empty rows are passed over.
            let rows = (0..<random.number(1..<5)).map { _ in
                JSON(object: keys.map { ($0, JSON(random.text() + ($0 == "k0" ? "x" : ""))) })
            }
            let sheet = Sheet(rows: rows.map(Record.init), columns: keys.map { JSONPath($0) })
            let file = try text(separator == "," ? sheet.writeCSV : sheet.writeTSV)
            #expect(
                try LoadedRows(separated: file, usualSeparator: separator).rows.map(\.description)
                    == rows.map(\.description))
            #expect(
                try LoadedRows(jsonLines: text(sheet.writeJSONLines)).rows.map(\.description) == rows.map(\.description)
            )
            #expect(try LoadedRows(json: text(sheet.writeJSON)).rows.map(\.description) == rows.map(\.description))
        }
    }

    @Test func formulasAndMarkupStayText() throws {
        let sheet = Sheet(
            rows: try records(#"[{"t":"=1+1"},{"t":"-73.9"},{"t":"'@a"},{"t":"<b>[x](y) a_b|\n*"}]"#), columns: ["t"])
        #expect(try text(sheet.writeTSV) == "t\n'=1+1\n-73.9\n''@a\n<b>[x](y) a_b|\\n*\n")
        #expect(try text(sheet.writeMarkdown).hasSuffix(#"| \<b>\[x\](y) a_b\|<br>\* |"# + "\n"))
    }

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
