import Support
import Testing

/// CSV and TSV that a person or a spreadsheet saved, as they are read and added to.
@Suite struct SavedTableTests {
    private let folder = Scratch()

    @Test(arguments: [
        ("id,f\n1,=SUM(A1:A2)\n", "--append", "id,f\n1,=SUM(A1:A2)\n2,a;b\n"),
        ("id,f\n1,x", "--append", "id,f\n1,x\n2,a;b\n"),
        ("\u{FEFF}id;f\r\n1;1,5\r\n", "--append", "\u{FEFF}id;f\r\n1;1,5\r\n2;\"a;b\"\r\n"),
        ("Boats\n\nID,F\n2,old\n\n3,@x\n", "--merge id", "Boats\n\nID,F\n2,a;b\n\n3,@x\n"),
        ("Boats\r\n\r\nid;g;;\r\n1;=A4*2;;\r\n", "--append", "Boats\r\n\r\nid;g;f\r\n1;=A4*2;;\r\n2;;\"a;b\"\r\n"),
        ("# made up\nid,g\n1,\"x\"\n", "--append", "# made up\nid,g,f\n1,\"x\",\n2,,a;b\n"),
    ])
    func whatIsNotChangedStaysAsItWasSaved(before: String, option: String, after: String) async throws {
        let path = try folder.write("a.csv", before)
        let outcome = await VerbBench.run("save \(path) \(option)", over: #"[{"id":2,"f":"a;b"}]"#)
        #expect(folder.read("a.csv") == after)
        #expect(!outcome.said.contains("warning"))
    }

    @Test func aFileThatCannotHoldANewCellIsWrittenAnew() async throws {
        let path = try folder.write("a.tsv", "id\tf\n1\tC:\\Users\n")
        let outcome = await VerbBench.run("save \(path) --append | load \(path)", over: #"[{"id":2,"f":"a\tb"}]"#)
        #expect(outcome.out == #"{"id":"1","f":"C:\\Users"} {"id":"2","f":"a\tb"}"#)

    }

    @Test(arguments: [
        ("item,n\na,1\nb,2\nTotal,3\n", "3"), ("item,n\na,1\nb,2\nTotal,3\nSource: made up,\n", "3"),
        ("item,n\nTotal,11\na,5\nb,6\n", "11"),
        ("area,n\nEU,5\nEU,6\nEU Total,11\nUS,1\nUS Total,1\n", "12"), ("firm,n\na,1\nb,2\nTotal Oil,9\n", "12"),
        ("name;n;share\na;1.234;1,5\nb;900;2\n", "2134"), ("name;n\na;1.234\nb;900\n", "!ambiguousNumber"),
        ("```csv\nn\n1\n2\n```\n", "3"),
    ])
    func aColumnIsTotalledAsTheSheetMeansIt(text: String, answer: String) async throws {
        #expect(
            await VerbBench.run("load \(try folder.write("a.csv", text)) | sum n | fields sum", pages: []).answer
                == answer)
    }

    @Test func aFirstRowOfDatesIsNoHeader() async throws {
        let path = try folder.write("a.csv", "2025-01-01,a\n2025-01-02,b\n")
        #expect(await VerbBench.run("load \(path) | fields B", pages: []).answer == "a b")
    }

    @Test func nothingIsAddedBelowATotal() async throws {
        let path = try folder.write("a.csv", "id,n\n1,1\n2,2\nTotal,3\n")
        #expect(await VerbBench.run("save \(path) --append", over: #"[{"id":3,"n":1}]"#).answer == "!addingBelowTotals")
        #expect(folder.read("a.csv") == "id,n\n1,1\n2,2\nTotal,3\n")
    }

    @Test func aNumberIsAddedWithTheFilesDecimalMark() async throws {
        let path = try folder.write("a.csv", "id;n\n1;1,5\n")
        _ = await VerbBench.run("save \(path) --append", over: #"[{"id":3,"n":1.125}]"#)
        #expect(folder.read("a.csv") == "id;n\n1;1,5\n3;1,125\n")
    }

    @Test(arguments: [
        "# made up\nregion,2024\nN,1\n", "firm,n\na,1\nb,2\nTotal Oil,9\nc,4\n", "region,2024,2025\nN,1,2\n",
        "name;price\na;1.234\nb;2.5\n",
        "word,n\ntotal,3\nsum,4\nzero,5\n",
    ])
    func aPlainTableGetsNone(text: String) async throws {
        #expect(await VerbBench.run("load \(try folder.write("a.csv", text)) --quiet", pages: []).said == "")
    }

    @Test func aWindowsPathIsNoEscape() async throws {
        let path = try folder.write("a.tsv", "id\tpath\n1\tC:\\temp\\new\n")
        #expect(await VerbBench.run("load \(path) | fields path", pages: []).out == #"C:\temp\new"#)
    }

    @Test func aKeyThatIsNotSavedIsNamedAsTheCause() async {
        let outcome = await VerbBench.run("fields b | save \(folder.path)/a.csv --merge a", over: #"[{"a":1,"b":2}]"#)
        #expect(outcome.status == 2 && outcome.said.contains("not among the columns that are saved"))
    }

    @Test func aJoinedHeaderMatchesInAnyCase() async throws {
        let path = try folder.write("a.csv", "ID,NAME\n1,Ann\n")
        let script = "load \(path) | keep k | range 1 1 | join k on value=id | fields k.name"
        #expect(await VerbBench.run(script, pages: []).out == "Ann")
    }

    @Test func twoTakesDoNotCutASaveShort() async {
        _ = await VerbBench.run("range 1 30000 | save \(folder.path)/a.csv | take 25000 | take 1", pages: [])
        #expect(folder.read("a.csv")?.hasSuffix("\n30000\n") == true)
    }

    @Test(arguments: [" 3", "03"]) func aKeyThatAlmostJoinsGetsAWarning(key: String) async {
        let script = "range 1 3 | keep k | given | join k on id=value | count"
        #expect(
            await VerbBench.run(script, pages: [#"[{"id":"\#(key)"}]"#]).said.contains("does not match the kept `3`"))
        #expect(await !VerbBench.run(script, pages: [#"[{"id":"4"}]"#]).said.contains("warning"))
    }

    @Test(arguments: [
        ("where tags = a | fields n", "2"), ("where tags != a | fields n", "1"),
        ("flatten tags | where n = 2 | fields tags", "a b"),
    ])
    func anArrayThatWentThroughASheetIsAnArray(stages: String, answer: String) async {
        let path = folder.path + "/a.csv"
        _ = await VerbBench.run("save \(path)", over: #"[{"n":1,"tags":[]},{"n":2,"tags":["a","b"]}]"#)
        #expect(await VerbBench.run("load \(path) | \(stages)", pages: []).answer == answer)
    }

    @Test(arguments: ["a.csv", "a.jsonl", "a.db"]) func aMergeSaysWhatItDrops(name: String) async {
        let save = "save \(folder.path)/\(name) --merge id --quiet"
        let twice = await VerbBench.run(save, over: #"[{"id":1,"note":"a"},{"id":1,"note":"mine"}]"#)
        #expect(twice.said.contains("1 row is matched"), "\(twice.said)")
        #expect(await VerbBench.run(save, over: #"[{"id":1,"note":"b"},{"id":1,"note":"b"}]"#).said == "")
        #expect(await VerbBench.run(save, over: #"[{"id":1,"n":2}]"#).said.contains("lose their `note`"))
    }

    @Test func aPaddedTitleBlockIsNoHeader() async throws {
        let path = try folder.write("a.csv", "Sales,,\nPeriod:,Jan,\n,,\nday,item,n\n1,a,5\n2,b,6\n")
        #expect(await VerbBench.run("load \(path) | fields n", pages: []).out == "5 6")
    }
}
