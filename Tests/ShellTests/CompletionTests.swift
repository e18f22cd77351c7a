import Support
import Testing

@Suite struct CompletionTests {
    @Test(arguments: [
        ("ny", ["nyt "]), ("github search r", ["repos "]), ("nyt search x sor", ["sort="]),
        ("nyt search sort=N", ["sort=newest "]),
        ("nyt search section=new", ["section='New York' "]), ("nyt top sci", ["science "]),
        ("nyt top --print-c", ["--print-curl "]),
        ("nyt top -o js", ["json ", "jsonl "]), ("take 1 --al", []), ("fields head", ["headline."]),
        ("sort headline.", ["headline.main "]),
        ("take 1 | each github us", ["user "]), ("echo $2.web", ["$2.web_url "]), ("echo $ne", ["$news "]),
        ("use n", ["news "]),
        ("count b", ["by "]), ("help nyt ar", ["archive "]), ("set output ma", ["markdown "]),
        ("load ~/da", ["~/data.csv "]),
        ("where _id >", ["> ", ">= "]), ("auth set hot", ["hotpepper "]), ("echo a # ny", []),
        ("github user a | fields foll", ["followers "]), ("where headline.main = h9", ["h9 "]),
        ("nyt search x facet", []), ("lib boat", ["list-boats "]),
    ])
    func completes(line: String, insertions: [String]) async throws {
        let world = World(.articles())
        try world.home.write("data.csv", "")
        try world.install(command: "get: /x", top: "  list-boats: {get: /boats}")
        let typist = try world.prompt()
        await typist.type("nyt search x | keep news")
        #expect(await typist.shell.completions(before: line).candidates.map(\.insertion) == insertions)
    }
}
