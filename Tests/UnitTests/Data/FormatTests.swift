import Formats
import Foundation
import JSON
import ModuleKit
import Platform
import Rows
import Support
import Testing

private func text(_ results: Batch, as format: FileFormat) throws -> String {
    String(decoding: try results.encoded(as: format), as: UTF8.self)
}

private func results(_ json: String) throws -> Batch { Batch(records: try JSON(parsing: json).elements) }

@Suite struct FormatTests {
    @Test(arguments: [
        "login,zip\nzoë,01234\n", "login;zip\r\nzoë;01234\r\n;\r\n", "login\tzip\rzoë\t01234",
        "sep=;\nlogin;zip\nzoë;01234\n",
        "\n\"login\",\"zip\"\n\n\"zoë\", \"01234\"\n\"\",\"\"\n", "Members\nlogin,zip\nzoë,01234\n",
        "Members,,\n,,\n login ,zip,\nzoë,01234,\n",
        "Members, as of May\n\nlogin;zip\nzoë;01234\n", "login|zip\nzoë|01234\n", "login, zip\nzoë, 01234\n",
        "\"login\", \"zip\"\nzoë, 01234\n", "# Members\n# Names, zips, and no more\nlogin,zip\nzoë,01234\n",
        "# Names, zips\r\nlogin,zip\r\nzoë,01234\r\n",
    ])
    func loadsCSVAsPeopleSaveIt(file: String) throws {
        #expect(
            try TextFormats.csv.decode(file).rows.map(\.description) == [
                #"{"login":"zoë","zip":"01234"}"#
            ])
    }

    @Test(arguments: [
        ("a,b\n1,2\n3,4,5\n6,7\n", 3), ("a,b\n1,\"2\n3,4\n", 2), ("a,b\n1,2,3\n4,5,6\n", 2),
        ("name\nSmith, J\nJones, K\nLee, A\n", 2),
    ])
    func namesTheLineOfAnAmbiguousFile(file: String, line: Int) {
        #expect(
            #expect(throws: DecodingMistake.self) { try TextFormats.csv.decode(file) }?.line
                == line)
    }

    @Test func aLastColumnMayLackAName() throws {
        #expect(try TextFormats.csv.decode("a,b,\n1,2,3\n4,5,6").header == ["a", "b", "column3"])
    }

    @Test func aRowWithNoValueSurvivesInCSVAndIsCountedInTSV() throws {
        let sheet = try results(#"[{"a":"","b":null},{"a":1,"b":2}]"#)
        #expect(try TextFormats.csv.decode(text(sheet, as: .csv)).rows.count == 2)
        #expect(
            try TextFormats.tsv.decode(text(sheet, as: .tsv)).notes == ["Passed over 1 empty row."])
    }

    @Test func readsTSVFromASpreadsheet() throws {
        let rows = try TextFormats.tsv.decode("a\tb\r\n\"x\ny\"\tC:\\Users\\new\r\n").rows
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
            let sheet = Batch(records: rows)
            let file = try text(sheet, as: separator == "," ? .csv : .tsv)
            #expect(
                try (separator == "," ? TextFormats.csv : TextFormats.tsv).decode(file).rows.map(\.description)
                    == rows.map(\.description))
            #expect(
                try TextFormats.jsonLines.decode(text(sheet, as: .jsonl)).rows.map(\.description)
                    == rows.map(\.description)
            )
            #expect(
                try TextFormats.json.decode(text(sheet, as: .json)).rows.map(\.description) == rows.map(\.description))
        }
    }

    @Test func formulasAndMarkupStayText() throws {
        let sheet = try results(#"[{"t":"=1+1"},{"t":"-73.9"},{"t":"'@a"},{"t":"<b>[x](y) a_b|\n*"}]"#)
        #expect(try text(sheet, as: .tsv) == "t\n'=1+1\n-73.9\n''@a\n<b>[x](y) a_b|\\n*\n")
        #expect(try text(sheet, as: .md).hasSuffix(#"| \<b>\[x\](y) a_b\|<br>\* |"# + "\n"))
    }

    @Test(arguments: [
        ("#,name\n1,a\n", ["#", "name"]), ("# note\n#id,name\n1,a\n", ["#id", "name"]), ("#tags\n#a\n", ["#tags"]),
    ])
    func aHeaderMayStartWithAHash(file: String, header: [String]) throws {
        let decoded = try TextFormats.csv.decode(file)
        #expect(decoded.header == header && decoded.rows.count == 1)
    }

    @Test(arguments: [FileFormat.csv, .tsv]) func aRowOfOneSpaceComesBack(format: FileFormat) throws {
        let file = try text(results(#"[{"a":"x"},{"a":" "}]"#), as: format)
        #expect(
            try (format == .csv ? TextFormats.csv : TextFormats.tsv).decode(file).rows.map { $0["a"].scalar } == [
                "x", " ",
            ])
    }

    @Test func aHeaderWaitsForTheKeysOfLaterPages() throws {
        let first = try results(#"[{"a":1}]"#)
        let bytes = try Sink.collect { sink in
            let writer = RowWriter(.csv, options: WritingOptions(), to: sink)
            for page in [first, try results(#"[{"b":2}]"#)] { try writer.write(page) }
            try writer.finish()
        }
        #expect(String(decoding: bytes, as: UTF8.self) == "a,b\n1,\n,2\n")
    }
}
