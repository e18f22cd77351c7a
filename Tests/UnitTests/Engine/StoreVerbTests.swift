import JSON
import Rows
import Support
import Testing

/// `save`, `load` and `new`, over files in a scratch folder.
@Suite struct StoreVerbTests {
    private static let endings = ["json", "jsonl", "csv", "tsv", "db"]
    private let folder = Scratch()

    /// `@` stands for the folder.
    @discardableResult
    private func run(_ stages: String, over rows: String = "[]") async -> VerbBench.Outcome {
        await VerbBench.run(stages.replacing("@", with: folder.path + "/"), over: rows)
    }

    private func table(in name: String) async -> String { await run("load @\(name) | to csv").out }

    private static func value(_ random: inout SeededGenerator, depth: Int = 0) -> JSON {
        let spellings = [
            "null", "true", "false", "0", "1", "-7", "2.5", "9007199254740993", "123456789012345678901234567890",
            "0.1234567890123456789012", "[]", "{}",
        ]
        switch random.number(0..<(depth < 2 ? 7 : 5)) {
        case 0, 1, 2: return try! JSON(parsing: random.pick(spellings))
        // Text that looks like a value of another kind.
        case 3: return JSON(random.pick(spellings + ["007", ""]))
        case 4: return JSON(random.text())
        case 5: return JSON(array: (0..<2).map { _ in value(&random, depth: depth + 1) })
        default: return JSON(object: [("x", value(&random, depth: depth + 1))])
        }
    }

    @Test(arguments: 0..<6, ["json", "jsonl", "db"]) func loadGivesBackWhatWasSaved(seed: Int, ending: String) async {
        var random = SeededGenerator(seed: seed)
        for round in 0..<8 {
            let keys = ["a", "A", "a.b", "select", "two words", "q\"", "寿", "rowid"].shuffled(using: &random).prefix(3)
            let rows = (0..<random.number(2..<7)).map { _ in JSON(object: keys.map { ($0, Self.value(&random)) }) }
            // In two goes, since what the first settles about a column must hold for the second.
            let (file, cut) = ("@\(round).\(ending)", random.number(1..<rows.count))
            await run("save \(file)", over: JSON(array: Array(rows[..<cut])).description)
            await run("save \(file) --append", over: JSON(array: Array(rows[cut...])).description)
            #expect(await run("load \(file)").lines == rows.map(\.description))
        }
    }

    @Test(arguments: endings) func appendStartsAFileAndWidensIt(ending: String) async {
        await run("save @a.\(ending) --append", over: #"[{"id":1}]"#)
        await run("save @a.\(ending) --append", over: #"[{"more":"x","id":1}]"#)
        #expect(await table(in: "a." + ending) == "id,more 1, 1,x")
        #expect(folder.files == ["a." + ending])
    }

    @Test(arguments: endings) func mergeReplacesInPlaceAndAddsTheRest(ending: String) async {
        await run("save @a.\(ending) --merge id", over: #"[{"id":7,"v":"old"},{"id":8,"v":"old"}]"#)
        await run("save @a.\(ending) --merge id", over: #"[{"id":9,"v":"a"},{"id":"7","v":"b"},{"id":9,"v":"c"}]"#)
        #expect(await table(in: "a." + ending) == "id,v 7,b 8,old 9,c")
    }

    @Test(arguments: endings) func aMergeKeyMayHaveSeveralParts(ending: String) async {
        await run("save @a.\(ending)", over: #"[{"a":1,"b":11,"v":0},{"a":11,"b":1,"v":0}]"#)
        await run("save @a.\(ending) --merge a,b", over: #"[{"a":11,"b":1,"v":5}]"#)
        #expect(await table(in: "a." + ending) == "a,b,v 1,11,0 11,1,5")
    }

    @Test(arguments: endings) func aRowWithNoKeyLeavesTheFileAsItWas(ending: String) async {
        await run("save @a.\(ending)", over: #"[{"id":1}]"#)
        let outcome = await run("save @a.\(ending) --merge id", over: #"[{"id":2},{"id":null}]"#)
        #expect(outcome.status == 2 && outcome.said.lowercased().contains("row 2"))
        #expect(await table(in: "a." + ending) == "id 1")
    }

    @Test(arguments: ["json", "jsonl", "db"]) func aDamagedFileIsNotWrittenOver(ending: String) async throws {
        try folder.write("a." + ending, "{ these are my notes")
        #expect(await run("save @a.\(ending) --merge id", over: #"[{"id":1}]"#).status == 2)
        #expect(folder.read("a." + ending) == "{ these are my notes")
    }

    @Test func appendingToAFileWithNoLastLineBreakStartsANewLine() async throws {
        try folder.write("a.jsonl", #"{"id":1}"#)
        await run("save @a.jsonl --append", over: #"[{"id":2}]"#)
        #expect(folder.read("a.jsonl") == "{\"id\":1}\n{\"id\":2}\n")
    }

    @Test func textCanBeAppended() async {
        for word in ["one", "two"] { await run("echo \(word) | save @log.txt --append") }
        #expect(folder.read("log.txt") == "one\ntwo\n")
    }

    @Test func otherTablesAreLeftAlone() async {
        await run("save @a.db table=boats", over: #"[{"id":1}]"#)
        for id in 2...3 { await run("save @a.db", over: #"[{"id":\#(id)}]"#) }
        #expect(await table(in: "a.db table=boats") == "id 1")
        #expect(await table(in: "a.db") == "id 3")
        #expect(await run("load @a.db table=baots").said.contains("table=boats"))
    }

    @Test func aKeyThatARowLackedIsStillLackingInADatabase() async {
        await run("save @a.db", over: #"[{"a":1},{"b":2}]"#)
        #expect(await run("load @a.db").lines == [#"{"a":1}"#, #"{"b":2}"#])
    }

    @Test func loadingAMissingDatabaseMakesNone() async {
        #expect(await run("load @a.db").status == 2)
        #expect(folder.files.isEmpty)
    }

    @Test func loadsSeveralFilesInTurn() async throws {
        try folder.write("a.csv", "id\n1\n")
        try folder.write("b.jsonl", #"{"id":2,"more":3}"#)
        #expect(await run("load @a.csv @b.jsonl | to csv").out == "id,more 1, 2,3")
    }

    @Test(arguments: endings) func newPassesOnEachKeyOnce(ending: String) async {
        let stages = "new user.id @seen.\(ending) | each echo got $.user.id"
        #expect(await run(stages, over: #"[{"user":{"id":7}}]"#).out == "got 7")
        let later = #"[{"user":{"id":"7"}},{"user":{"id":8}}]"#
        #expect(await run(stages, over: later).out == "got 8")
        let quiet = await run(stages + " | echo ran", over: later)
        #expect((quiet.status, quiet.lines) == (0, []))
    }

    @Test(arguments: endings) func newForgetsNothingWhenItsLineFails(ending: String) async {
        #expect(await run("new id @seen.\(ending) | assert id > 1", over: #"[{"id":1},{"id":2}]"#).status == 1)
        #expect(folder.files.isEmpty)
    }

    @Test(arguments: [
        ("new id @seen.txt", "jsonl"), ("new di @seen.csv", "no row has `di`"), ("save @a.csv table=t", ".db"),
        ("save @a.db --merge di", "`di`"),
    ])
    func namesAMistake(stages: String, words: String) async {
        let outcome = await run(stages, over: #"[{"id":1}]"#)
        #expect((outcome.status, folder.files) == (2, []))
        #expect(outcome.said.contains(words))
    }

}
