import Foundation
import Support
import Testing

/// Inputs of many batches, which several cores work on. Each answer is worked out again here, without apish.
struct ManyRowsTests {
    private struct Sale {
        let id: Int
        var buyer: Int { id * 7919 % 5000 }
        var cents: Int { id * 31 % 977 }
        var title: String { id % 1000 == 7 ? "two\nlines, \"quoted\"" : "潮の\(id * 613 % 997)" }
        var tags: [String] { (0..<id % 3).map { "t\((id + $0) % 4)" } }
    }

    private let sales = (0..<20_000).map(Sale.init)
    private let world = World()

    init() throws {
        let padding = String(repeating: "x", count: 80)
        let lines = sales.map {
            #"{"id": \#($0.id), "buyer": \#($0.buyer), "cents": \#($0.cents), "title": \#($0.title.debugDescription), "tags": \#($0.tags), "pad": "\#(padding)"}"#
        }
        let records = sales.map {
            "\($0.id),\($0.buyer),\($0.cents),\"\($0.title.replacing("\"", with: "\"\""))\",\(padding)"
        }
        try world.home.write("s.jsonl", lines.joined(separator: "\n"))
        try world.home.write("s.csv", (["id,buyer,cents,title,pad"] + records).joined(separator: "\r\n"))
        try world.home.write("b.jsonl", (0..<4000).map { #"{"buyer":\#($0),"land":\#($0 % 3)}\#n"# }.joined())
    }

    @Test(arguments: ["s.jsonl", "s.csv"])
    func stagesKeepTheOrderOfTheRows(file: String) async {
        let run = await world.cells(
            "load ~/b.jsonl | keep b | load ~/\(file) | where cents > 500 | join b on buyer | add m = cents * 2 | fields id b.land m"
        )
        #expect(
            run.lines
                == sales.filter { $0.cents > 500 && $0.buyer < 4000 }.map {
                    "\($0.id)\t\($0.buyer % 3)\t\($0.cents * 2)"
                })
    }

    @Test(arguments: ["s.jsonl", "s.csv"])
    func sortsAreStableAndAgreeWithTheirFirstRows(file: String) async {
        let sorted = sales.sorted { $0.cents > $1.cents }.map { "\($0.id)" }
        #expect(await world.cells("load ~/\(file) | sort cents desc | fields id").lines == sorted)
        #expect(
            await world.cells("load ~/\(file) | sort cents desc | take 30 | fields id").lines
                == Array(sorted.prefix(30)))
    }

    @Test(arguments: ["sum cents by buyer", "sql select buyer, sum(cents) from rows group by 1"])
    func totalsCoverEveryBatch(stage: String) async {
        let sums = Dictionary(sales.map { ($0.buyer, $0.cents) }, uniquingKeysWith: +)
        #expect(await Set(world.cells("load ~/s.csv | " + stage).lines) == Set(sums.map { "\($0)\t\($1)" }))
    }

    @Test func resultsInMemoryAreSplitAndJoinedAgain() async {
        let run = await world.cells("load ~/s.jsonl | count\nflatten tags | fields id tags")
        #expect(run.lines == ["20000"] + sales.flatMap { sale in sale.tags.map { "\(sale.id)\t\($0)" } })
    }

    @Test func jsonWrittenOnSeveralCoresIsOneArray() async throws {
        let run = await world.script("load ~/s.csv | fields id title", "-o", "json")
        let rows = try JSONDecoder().decode([[String: String]].self, from: Data(run.out.utf8))
        #expect(rows == sales.map { ["id": "\($0.id)", "title": $0.title] })
    }

    @Test func aMistakeNamesItsRowAndComesOnlyInItsTurn() async throws {
        try world.home.write(
            "bad.jsonl", (world.home.read("s.jsonl") ?? "") + "\n{\"id\": 1, \"cents\": \"many\"}\n{oops")
        let first = await world.cells("load ~/bad.jsonl | add m = cents + 1 | take 1 | fields m")
        #expect((first.status, first.out) == (0, "1\n"))
        #expect(await world.cells("load ~/bad.jsonl | count").err.contains("20002"))
        try world.home.write("odd.jsonl", (world.home.read("s.jsonl") ?? "") + "\n{\"id\": 1, \"cents\": \"many\"}\n")
        for stage in ["sum cents", "add m = cents + 1 | count", "where cents > 1 | count"] {
            #expect(await world.cells("load ~/odd.jsonl | " + stage).err.replacing(",", with: "").contains("row 20001"))
        }
    }

    @Test func aPathThatOnlyLateRowsHaveIsNullBeforeThem() async throws {
        try world.home.write("late.jsonl", (world.home.read("s.jsonl") ?? "") + "\n{\"id\": 1, \"late\": 4}\n")
        #expect(
            await world.cells("load ~/late.jsonl | sql select count(*), count(late), sum(late) from rows").out
                == "20001\t1\t4\n")
        #expect(
            await world.cells("load ~/late.jsonl | sql select * from rows where late | fields id late").out == "1\t4\n")
    }

    /// Every piece of these starts within a row, so every guess is wrong.
    @Test func rowsOfManyLinesAreReadWhole() async throws {
        let text = String(repeating: "a,b\n", count: 300)
        try world.home.write("tall.csv", "id,text\n" + (0..<2000).map { "\($0),\"\(text)\"\n" }.joined())
        let list = String(repeating: "1,\n", count: 400)
        try world.home.write("tall.jsonl", (0..<2000).map { "{\"id\":\($0),\n\"list\":[\(list)1]}\n" }.joined())
        for file in ["tall.csv", "tall.jsonl"] {
            #expect(await world.cells("load ~/\(file) | fields id").lines == (0..<2000).map(String.init))
        }
    }

    @Test func aSaveThatFailsFailsTheLineThoughALaterStageHasEnough() async {
        let run = await world.cells("load ~/s.csv | save ~/map.geojson | where cents > 2 | take 1")
        #expect((run.status, world.home.read("map.geojson")) == (2, nil))
    }

    @Test func aJoinOfAllWithAllStopsAtItsFirstRows() async {
        let run = await world.cells("range 1 200000 | add k = 1 | keep all | join all on k | take 2 | fields all.value")
        #expect(run.lines == ["1", "2"])
    }

    @Test func aNameAsItWasTypedBeatsAnotherLetterCaseInEarlierRows() async throws {
        try world.home.write("late.jsonl", (world.home.read("s.jsonl") ?? "") + "\n{\"ID\": 4}\n")
        #expect(await world.cells("load ~/late.jsonl | sql select count(ID) from rows").out == "1\n")
    }

    @Test func twoCurrenciesInTwoBatchesNameTheirRow() async {
        let run = await world.cells("range 1 30000 | add p = iif(value > 10000, '€1', '$1') | sort p")
        #expect(run.status == 2 && run.err.replacing(",", with: "").contains("row 10001"))
    }

    @Test func noPageIsFetchedAheadOfAStageThatStops() async {
        let world = World { request in
            let page = Int(request.query["page"] ?? "") ?? 1
            return .json(
                "\((0..<1000).map { page * 1000 + $0 })", headers: ["Link": "<?page=\(page + 1)>; rel=\"next\""])
        }
        let run = await world.cells(
            "get \(world.server.url)/x --all | where value > 0 | add v = value | take 1 | fields v")
        #expect((run.out, world.requests.count) == ("1000\n", 1))
    }
}
