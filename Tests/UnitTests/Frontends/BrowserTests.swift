import Browser
import JSON
import Rows
import Testing

@Suite struct BrowserTests {
    private static let rows = Batch(
        records: (1...500).map {
            [
                "name": JSON("boat-\($0)"), "kind": JSON($0 % 2 == 0 ? "null" : "a b"),
                "owner": ["city": JSON($0 == 77 ? "恵比寿" : "Oslo")],
            ]
        })

    private func browser(after keys: [Key]) -> Browser {
        var services = Browser.Services()
        services.preview = { line, rows in (line, (rows, nil)) }
        var browser = Browser(Self.rows, services: services)
        for key in keys { browser.press(key) }
        return browser
    }

    private func letters(_ text: String) -> [Key] { text.map(Key.letter) }

    private func screen(after keys: [Key], width: Int = 60, height: Int = 10) -> [String] {
        var browser = browser(after: keys)
        return browser.frame(width: width, height: height).lines.map { $0.map(\.text).joined() }
    }

    @Test func theHeaderStaysWhileRowsScroll() {
        let lines = screen(after: [.end, .right])
        #expect(
            lines.count == 10 && lines[0].contains("name") && lines[7].contains("boat-500")
                && lines[8].contains("$500.kind"))
    }

    @Test(arguments: [
        ("s", ["sort name"]), ("ss", ["sort name desc"]), ("l=", ["where kind = 'a b'"]),
        ("jl=", ["where kind = 'null'"]), ("-lc", ["fields -name", "count by kind"]), ("scu", ["sort name"]),
    ])
    func keysMakeStages(keys: String, stages: [String]) { #expect(browser(after: letters(keys)).stages == stages) }

    @Test func aSearchOpensTheRowThatHasIt() {
        #expect(screen(after: letters("/恵比") + [.enter])[8].contains("$77.owner.city"))
    }

    @Test(arguments: [(10, 1), (10, 3), (300, 90)]) func anyScreenWillDo(width: Int, height: Int) {
        for keys in [[Key.right, .right, .pageDown], [.enter, .end, .enter], letters("|take")] {
            #expect(screen(after: keys, width: width, height: height).count == max(height, 3))
        }
    }
}
