import Foundation
import JSON
import Support
import Testing

@Suite struct RoundTripTests {
    private let folder = Scratch()

    @Test(arguments: 0..<4, ["csv", "tsv", "json", "jsonl", "db"]) func whatIsSavedLoadsTheSame(
        seed: Int, ending: String
    ) async {
        var random = SeededGenerator(seed: seed)
        for round in 0..<8 {
            let keys = (0..<random.number(1..<4)).map { "k\($0)" }
            let parts = (0..<2).map { _ in
                (0..<random.number(1..<4)).map { _ in JSON(object: keys.map { ($0, JSON(random.text())) }) }
            }
            let path = "\(folder.path)/\(round).\(ending)"
            for (rows, option) in zip(parts, ["", "--append"]) {
                _ = await VerbBench.run("save \(path) \(option)", over: JSON(array: rows).description)
            }
            #expect(await VerbBench.run("load \(path)", pages: []).lines == parts.joined().map(\.description))
        }
    }

    @Test func anAppendThatWasKilledLeavesNoHalfRow() async throws {
        let path = try folder.write("a.csv", "id\n1\n\"hal")
        try folder.write(".a.csv.apish-lock", "apish-append 1 5\n\"half\"\n")
        #expect(await VerbBench.run("load \(path) | fields id", pages: []).answer == "1")
        _ = await VerbBench.run("save \(path) --append", over: #"[{"id":2}]"#)
        #expect(folder.read("a.csv") == "id\n1\n2\n")
    }

    @Test func aRegularExpressionThatExplodesIsAMistake() async {
        let rows = #"[{"t":"\#(String(repeating: "word ", count: 40))!"}]"#
        #expect(await VerbBench.run(#"where t matches '^(\w+\s?)+$'"#, over: rows).answer == "!patternTooSlow")
    }

    @Test func aLongChainOfEntitiesIsRefused() async throws {
        let chain = (1..<5000).map { "<!ENTITY e\($0) '&e\($0 - 1);'>" }.joined()
        let path = try folder.write("a.xml", "<!DOCTYPE a [<!ENTITY e0 'x'>\(chain)]><a>&e4999;</a>")
        #expect(await VerbBench.run("load \(path)", pages: []).answer == "!pastLimit")
    }
}
