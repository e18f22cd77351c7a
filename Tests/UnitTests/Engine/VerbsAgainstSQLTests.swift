import ModuleKit
import Support
import Testing

/// The verbs and SQLite share little code, so each is a check on the other.
@Suite struct VerbsAgainstSQLTests {
    /// Each has an order that leaves no tie open.
    private static let pairs: [(verbs: String, query: String)] = [
        ("where n > 5 and k = a or g = 2 | fields id", "select id from rows where n > 5 and k = 'a' or g = 2"),
        ("where k in a,c | fields id", "select id from rows where k in ('a', 'c')"),
        ("where n <= $.g | fields id", "select id from rows where n <= g"),
        ("sort k desc g id desc | fields id", "select id from rows order by k desc, g, id desc"),
        ("unique k g | fields id", "select min(id) as id from rows group by k, g order by 1"),
        ("skip 2 | take 4 | fields id", "select id from rows limit 4 offset 2"),
        ("last 3 | fields id", "select id from (select id from rows order by id desc limit 3) order by id"),
        ("count by k g | sort k g", "select k, g, count(*) as count from rows group by k, g order by k, g"),
        ("flatten tags | fields id tags", "select rows.id, value as tags from rows, json_each(tags)"),
        // `total` is SQLite's own, and quarters are exact in binary.
        ("sum n by k | sort k", "select k, total(n) as sum from rows group by k order by k"),
        ("min n by g | sort g", "select g, min(n) as min from rows group by g order by g"),
        ("max n by g | sort g", "select g, max(n) as max from rows group by g order by g"),
        ("median n by k | sort k", "select k, median(n) as median from rows group by k order by k"),
        (
            "mean n by k | sort k | add mean = round(mean, 6)",
            "select k, round(total(n) / count(n), 6) as mean from rows group by k order by k"
        ),
        (
            "join kept on n=g --left | fields id other=kept.id",
            "select rows.id, kept.id as other from rows left join kept on rows.n = kept.g order by 1, 2"
        ),
    ]

    private static func pages(_ random: inout SeededGenerator) -> [String] {
        var id = 0
        return (0..<random.number(1..<4)).map { _ in
            let rows = (0..<random.number(1..<12)).map { _ in
                id += 1
                // No whole number has a fraction, since as a key "2.0" is text, and to SQL it is 2.
                let number = "\(random.number(-2..<9))" + random.pick(["", "", ".25", ".5"])
                let value = id == 1 ? number : random.pick([number, number, "\"\(number)\"", "null", "\"\""])
                let tags = (0..<random.number(0..<3)).map { _ in random.number(0..<9) }
                return #"{"id":\#(id),"k":"\#(random.pick(["a", "b", "c"]))","g":\#(random.number(0..<3)),"#
                    + #""n":\#(value),"tags":\#(tags)}"#
            }
            return "[\(rows.joined(separator: ","))]"
        }
    }

    @Test(arguments: 0..<12) func agree(seed: Int) async {
        var random = SeededGenerator(seed: seed)
        let pages = Self.pages(&random)
        func answer(_ stages: String) async -> [String] {
            let outcome = await VerbBench.run("given | keep kept | \(stages) | to csv --no-header", pages: pages)
            #expect((outcome.status, outcome.said) == (0, ""), "\(stages)")
            return outcome.lines
        }
        for (verbs, query) in Self.pairs {
            let (ours, theirs) = (await answer(verbs), await answer("sql " + query))
            #expect(ours == theirs, "\(verbs) over \(pages)")
        }
    }
}
