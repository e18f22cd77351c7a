import Support
import Testing

struct WorkbookTests {
    private let world = World()

    @Test func datesInAnySpellingAreSavedAsDates() async throws {
        try world.home.write("m.csv", "Datum;Betrag\n31.01.2025;1,5\n03.02.2025 09:30;2,5\n")
        let run = await world.cells("load ~/m.csv | skip 1 | save ~/m.xlsx | count\nload ~/m.xlsx")
        #expect(run.lines.last == "2025-02-03T09:30:00\t2.5")
    }

    @Test(arguments: [
        (#"[{"a":null,"b":"Sales"},{"a":"north","b":5},{"a":"south","b":7}]"#, ["north\t5", "south\t7"]),
        (#"[{"a":"name"},{"a":"ann"},{"a":"bob","b":"left"},{"a":"cy"}]"#, ["ann\t", "bob\tleft", "cy\t"]),
        (#"[{"a":"A title"},{"a":"x","b":"y"},{"a":"north","b":5}]"#, ["north\t5"]),
    ])
    func noRowIsTakenForATitle(sheet: String, rows: [String]) async throws {
        try world.home.write("sheet.json", sheet)
        _ = await world.cells("load ~/sheet.json | save ~/sheet.xlsx")
        #expect(await world.cells("load ~/sheet.xlsx").lines == rows)
    }

    @Test func headingsMatchInAnyLetterCase() async {
        let run = await world.script(
            "range 1 3 | fields PRICE=value | save ~/p.xlsx | count\nload ~/p.xlsx | sum price")
        #expect(run.lines == ["3", "6"])
    }
}
