import Foundation
import JSON
import Support
import Testing

/// A drawn table gives the same answers however it is spelt and whichever way it is asked.
@Suite struct OneMeaningTests {
    struct Sale {
        let id: Int
        /// `nil` where it is missing.
        let cents: Int?
        let zip: String
        let instant: Int
        let offsetHours: Int
        /// Of March 2024.
        let day: Int
        let tags: [String]

        init(id: Int, _ random: inout SeededGenerator) {
            self.id = id
            cents = id > 0 && random.number(0..<5) == 0 ? nil : random.number(-2000..<4000) * 137 * 20 + id
            zip = random.pick(["02134", "2134", "10115"])
            instant = 1_709_251_200 + random.number(0..<12) * 3600 + id
            offsetHours = random.pick([-8, 0, 2, 9])
            // A day past the twelfth shows which comes first.
            day = id == 0 ? 25 : random.number(1..<29)
            tags = ["a", "b", "c"].filter { _ in random.number(0..<2) == 0 }
        }

        var time: String {
            Date(timeIntervalSince1970: Double(instant)).formatted(
                Date.ISO8601FormatStyle(
                    timeZoneSeparator: .colon, timeZone: TimeZone(secondsFromGMT: offsetHours * 3600)!))
        }
    }

    /// How one country's spreadsheet, or an API, spells the table.
    struct Spelling: Sendable, CustomTestStringConvertible {
        let testDescription: String
        /// `nil` for JSON.
        let separator: String?
        let grouping: String
        let decimal: String
        /// With `#` for the digits.
        let gain: String
        let loss: String
        let missing: String
        /// With `#` for the day.
        let date: String

        func money(_ cents: Int?) -> String {
            guard let cents else { return missing }
            let digits = Array(String(abs(cents) / 100).reversed())
            let groups = stride(from: 0, to: digits.count, by: 3).map { String(digits[$0...].prefix(3).reversed()) }
            let figure =
                groups.reversed().joined(separator: grouping) + decimal + String(format: "%02d", abs(cents) % 100)
            return (cents < 0 ? loss : gain).replacing("#", with: figure)
        }

        func file(of sales: [Sale]) -> String {
            let header = ["id", "price", "zip", "at", "day", "tags"]
            let rows: [[JSON]] = sales.map {
                [
                    JSON($0.id), JSON(money($0.cents)), JSON($0.zip), JSON($0.time),
                    JSON(date.replacing("#", with: String(format: "%02d", $0.day))),
                    JSON(array: $0.tags.map { JSON($0) }),
                ]
            }
            guard let separator else {
                return JSON(array: rows.map { JSON(object: Array(zip(header, $0))) }).description
            }
            func quoted(_ cell: JSON) -> String {
                let text = cell.scalar ?? cell.description
                return text.contains(separator) || text.contains("\"")
                    ? "\"" + text.replacing("\"", with: "\"\"") + "\"" : text
            }
            return ([header] + rows.map { $0.map(quoted) }).map { $0.joined(separator: separator) + "\r\n" }.joined()
        }
    }

    static let spellings = [
        Spelling(
            testDescription: "JSON", separator: nil, grouping: "", decimal: ".", gain: "#", loss: "-#", missing: "",
            date: "2024-03-#"),
        Spelling(
            testDescription: "US", separator: ",", grouping: ",", decimal: ".", gain: "$#", loss: "($#)",
            missing: "#N/A", date: "03/#/2024"),
        Spelling(
            testDescription: "UK", separator: ",", grouping: ",", decimal: ".", gain: "£#", loss: "-£#", missing: "NA",
            date: "#/03/2024"),
        Spelling(
            testDescription: "Germany", separator: ";", grouping: ".", decimal: ",", gain: "# €", loss: "-# €",
            missing: "-", date: "#.03.2024"),
        Spelling(
            testDescription: "France", separator: ";", grouping: "\u{202F}", decimal: ",", gain: "#", loss: "-#",
            missing: "N/A", date: "#/03/2024"),
    ]

    /// Each answer, worked out here, with the lines that must give it.
    private func questions(about sales: [Sale]) -> [(answer: String, lines: [String])] {
        func ids(_ sales: some Sequence<Sale>) -> String { sales.map { String($0.id) }.joined(separator: " ") }
        let priced = sales.filter { $0.cents != nil }
        let total = Decimal(priced.reduce(0) { $0 + $1.cents! }) / 100
        return [
            (
                "\(total)",
                [
                    "sum price | fields sum", "sql select sum(price) n from rows | fields n",
                    "add half = price / 2 | sum half | add n = sum * 2 | fields n",
                ]
            ),
            (
                ids(priced.filter { $0.cents! > 100_000 }),
                [
                    "where price > 1000 | fields id", "add big = price > 1000 | where big = true | fields id",
                    "sql select id from rows where price > 1000 | fields id",
                ]
            ),
            (
                ids(priced.sorted { $0.cents! < $1.cents! }),
                [
                    "sort price | take \(priced.count) | fields id",
                    "sql select id from rows where price is not null order by price | fields id",
                ]
            ),
            (
                ids(sales.sorted { $0.instant > $1.instant }),
                ["sort at desc | fields id", "sql select id from rows order by at desc | fields id"]
            ),
            (
                ids(sales.filter { $0.day >= 10 }),
                [
                    "where day >= 2024-03-10 | fields id", "add d = day(day) | where d >= 2024-03-10 | fields id",
                    "sql select id from rows where day >= '2024-03-10' | fields id",
                ]
            ),
            (
                ids(sales.filter { $0.zip == "02134" }),
                ["where zip = 02134 | fields id", "sql select id from rows where zip = '02134' | fields id"]
            ),
            (
                "\(Set(sales.map(\.zip)).count)",
                ["unique zip | count | fields count", "sql select count(distinct zip) n from rows | fields n"]
            ),
            (
                ids(sales.filter { $0.tags.contains("b") }),
                [
                    "where tags = b | fields id", "flatten tags | where tags = b | fields id",
                    "sql select rows.id from rows, json_each(tags) where value = 'b' | fields id",
                ]
            ),
        ]
    }

    @Test(arguments: 0..<3, spellings) func everyWayOfAskingGivesTheAnswer(seed: Int, spelling: Spelling) async throws {
        var random = SeededGenerator(seed: seed)
        let sales = (0..<random.number(3..<16)).map { Sale(id: $0, &random) }
        let folder = Scratch()
        let file = try folder.write(spelling.separator == nil ? "sales.json" : "sales.csv", spelling.file(of: sales))
        _ = await VerbBench.run("load \(file) | save \(folder.path)/sales.db", pages: [])
        for source in [file, folder.path + "/sales.db"] {
            for (answer, lines) in questions(about: sales) {
                for line in lines {
                    #expect(
                        await VerbBench.run("load \(source) | \(line)", pages: []).answer == answer,
                        "\(source.suffix(4)) \(line)")
                }
            }
        }
    }
}
