import Support
import Testing

struct WorkbookTests {
    private let world = World()

    @Test func datesInAnySpellingAreSavedAsDates() async throws {
        try world.home.write("m.csv", "Datum;Betrag\n31.01.2025;1,5\n03.02.2025 09:30;2,5\n")
        let run = await world.cells("load ~/m.csv | skip 1 | save ~/m.xlsx | count\nload ~/m.xlsx")
        #expect(run.lines.last == "2025-02-03T09:30:00\t2.5")
    }

    @Test func headingsMatchInAnyLetterCase() async {
        let run = await world.script(
            "range 1 3 | fields PRICE=value | save ~/p.xlsx | count\nload ~/p.xlsx | sum price")
        #expect(run.lines == ["3", "6"])
    }
}
