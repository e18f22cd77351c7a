import Failures
import JSON
import ModuleKit
import Rows
import Testing

@Suite struct ConditionTests {
    private let calendar = LocalCalendar(zone: .utc) { Day(year: 2025, month: 2, day: 3)! }

    @Test(arguments: [
        ("7", "=", "7.0", true), ("$9.50", "<", "$74.42", true), ("$1,200.50", ">", "999", true),
        ("(€9)", "<", "0", true),
        ("12 %", ">", "9%", true), ("$5", "=", "$5.00", true), ("2025-02-28T23:00:00Z", "=", "2025-02", true),
        ("2025-03-01", "<=", "2025-02", false), ("Mon Feb 03 09:00:00 +0000 2025", "=", "today", true),
        ("Swift", "!~", "swi", false), ("a1", "matches", #"^\w\d$"#, true), ("", "<", "5", false),
    ])
    func compares(value: String, mark: String, wanted: String, holds: Bool) throws {
        #expect(try Condition(Operator(rawValue: mark)!, wanted, calendar: calendar).holds(for: [JSON(value)]) == holds)
    }

    @Test(arguments: [("1,200", "5"), ("1.200,50 €", "5"), ("04/03/2024", "today"), ("€5", "$4")])
    func refusesToOrderWhatIsAmbiguous(value: String, wanted: String) {
        #expect(throws: Failure.self) { try Condition(.less, wanted, calendar: calendar).holds(for: [JSON(value)]) }
    }

    @Test func nullIsNotTheEmptyText() throws {
        let condition = try Condition(.equal, "null", matchesNull: true, calendar: calendar)
        let rows = try JSON(parsing: #"[{"a":null},{},{"a":"null"},{"a":""},{"a":[]}]"#).elements
        #expect(try rows.map { try condition.holds(at: "a", in: $0) } == [true, true, true, false, false])
    }
}
