import Foundation
import Support

/// The verbs and the formats, beside DuckDB. `apish` is the program with its options.
extension Bench {
    /// Stages, the query that does the same to the table T, and the most that we may take of its time.
    private static let verbs: [(stages: String, query: String, target: Double)] = [
        ("sum price by desk", "select desk, sum(price) from T group by 1", 2),
        ("sum price by buyer", "select buyer, sum(price) from T group by 1", 2),
        ("median price by desk", "select desk, median(price) from T group by 1", 2),
        ("where desk = 'Desk 7' | count", "select count(*) from T where desk = 'Desk 7'", 2),
        ("where title ~ 潮の7 | count", "select count(*) from T where title ilike '%潮の7%'", 2),
        ("unique buyer | count", "select count(distinct buyer) from T", 2),
        ("sort price desc id | take 5 | fields id", "select id from T order by price desc, id limit 5", 2),
        ("sort title id | fields id title", "select id, title from T order by title, id", 2),
        ("join u on buyer | sum price by u.land", "select land, sum(price) from T join U using (buyer) group by 1", 2),
        ("add m = price * 2 | sum m", "select sum(price * 2) from T", 4),
        ("sql select desk, sum(price) from rows group by 1", "select desk, sum(price) from T group by 1", 4),
    ]

    func compareWithDuckDB(_ apish: [String]) throws {
        for count in [100, 1_000_000] {
            let buyers = try scratch.write(
                "buyers.jsonl", (0..<count / 10).map { #"{"buyer":\#($0),"land":"L\#($0 % 30)"}\#n"# }.joined())
            let lines = try scratch.write("rows.jsonl", (0..<count).map { Self.sale($0, of: count) }.joined())
            let sheet = scratch.path + "/rows.csv"
            try run(apish.prefix(1) + ["-c", "load \(lines) | fields id buyer desk price title | save \(sheet)"])
            for file in [lines, sheet] {
                for (stages, query, target) in Self.verbs {
                    let kept = stages.hasPrefix("join") ? "load \(buyers) | keep u | " : ""
                    let query = query.replacing("from T", with: "from '\(file)'").replacing(
                        "join U", with: "join '\(buyers)'")
                    try compare(
                        "\(count) rows of \(file.hasSuffix("csv") ? "CSV" : "JSON Lines"): \(stages)",
                        apish + ["-c", "\(kept)load \(file) | \(stages)"], with: query, atMost: target)
                }
            }
            try compare(
                "\(count) rows: flatten", apish + ["-c", "load \(lines) | flatten tags | count by tags"],
                with: "select t, count(*) from (select unnest(tags) t from '\(lines)') group by 1", atMost: 2)
        }
    }

    func compareOtherShapes(_ apish: [String]) throws {
        let wide = try scratch.write("wide.jsonl", (0..<100_000).map(Self.wideRow).joined())
        let sheet = scratch.path + "/wide.csv"
        try run(apish.prefix(1) + ["-c", "load \(wide) | save \(sheet)"])
        let deep = try scratch.write("deep.jsonl", (0..<200_000).map(Self.order).joined())
        let items = "(select unnest(items) i from T)"
        let cases: [(files: [String], stages: String, query: String)] = [
            ([wide, sheet], "sum c1 by c0", "select c0, sum(c1) from T group by 1"),
            ([wide, sheet], "where c1 > 100", "select * from T where c1 > 100"),
            ([deep], "sum items.price by items.sku", "select i.sku, sum(i.price) from \(items) group by 1"),
            ([deep], "flatten items | count by items.sku", "select i.sku, count(*) from \(items) group by 1"),
            ([deep], "grep s77 | count", "select count(*) from T t where t::varchar ilike '%s77%'"),
        ]
        for (files, stages, query) in cases {
            for file in files {
                try compare(
                    "\(file.split(separator: "/").last ?? ""): \(stages)", apish + ["-c", "load \(file) | \(stages)"],
                    with: query.replacing("from T", with: "from '\(file)'"), atMost: 2)
            }
        }
    }

    func measureFormats(_ program: String) throws {
        let rows = try scratch.write("some.jsonl", (0..<100_000).map { Self.sale($0, of: 100_000) }.joined())
        for ending in ["json", "jsonl", "csv", "tsv", "db", "xlsx"] {
            let file = "\(scratch.path)/out.\(ending)"
            _ = try measure(
                "100,000 rows as .\(ending)", runs: 3,
                [
                    "apish, save": [program, "-c", "load \(rows) | save \(file)"],
                    "apish, load": [program, "-c", "load \(file) | count"],
                ])
        }
    }

    private func compare(_ title: String, _ ours: [String], with query: String, atMost target: Double) throws {
        let found = try measure(title, runs: 3, ["apish": ours, "duckdb": ["duckdb", "-csv", "-c", query]])
        ratio("time to DuckDB's", found["apish"]?.seconds, to: found["duckdb"]?.seconds, atMost: target)
    }

    /// A made-up row of 60 columns, with words and numbers in turn.
    private static func wideRow(_ id: Int) -> String {
        let cells = (0..<60).map { $0 % 2 == 0 ? #""c\#($0)":"w\#((id + $0) % 40)""# : #""c\#($0)":\#(id * $0 % 997)"# }
        return "{" + cells.joined(separator: ",") + "}\n"
    }

    /// A made-up order with up to seven items.
    private static func order(_ id: Int) -> String {
        let items = (0..<id % 8).map {
            #"{"sku":"s\#((id * 31 + $0) % 500)","price":\#(id % 99).5,"size":{"cm":[1,2]}}"#
        }
        return #"{"id":\#(id),"items":[\#(items.joined(separator: ","))]}\#n"#
    }

    /// A made-up row, whose title needs quotes in CSV.
    private static func sale(_ id: Int, of count: Int) -> String {
        #"{"id":\#(id),"buyer":\#(id * 7919 % (count / 10)),"desk":"Desk \#(id * 7 % 40)","price":\#(id * 31 % 500).\#(id % 9)5,"title":"潮の\#(id * 613 % 9973), made up","tags":["a\#(id % 7)","b\#(id % 5)"]}\#n"#
    }
}
