import Failures
import JSON
import ModuleKit
import Rows
import Testing
import Values

@Suite struct ConditionTests {
    private func condition(_ test: Operator, _ typed: String, over cells: [JSON]) throws -> Condition {
        var survey = Survey(zone: .utc)
        for cell in cells { survey.take(cell) }
        return try Condition(
            test, Wanted(typed: typed, beside: survey.reading, calendar: .fixed), cellsReadAs: survey.reading)
    }

    private func meets(_ value: String, _ test: Operator, _ typed: String) throws -> Bool {
        try condition(test, typed, over: [JSON(value)]).holds(for: JSON(value))
    }

    @Test(arguments: [
        ("7", "=", "7.0", true), ("$9.50", "<", "$74.42", true), ("$1,200.50", ">", "999", true),
        ("(€9)", "<", "0", true),
        ("12 %", ">", "9%", true), ("$5", "=", "$5.00", true), ("2025-02-28T23:00:00Z", "=", "2025-02", true),
        ("2025-03-01", "<=", "2025-02", false), ("Mon Feb 03 09:00:00 +0000 2025", "=", "today", true),
        ("Swift", "!~", "swi", false), ("a1", "matches", #"^\w\d$"#, true), ("", "<", "5", false),
    ])
    func compares(value: String, mark: String, wanted: String, holds: Bool) throws {
        #expect(try meets(value, Operator(rawValue: mark)!, wanted) == holds)
    }

    @Test(arguments: [("04/03/2024", "today"), ("€5", "$4")])
    func refusesToOrderWhatIsAmbiguous(value: String, wanted: String) {
        #expect(throws: Failure.self) { try meets(value, .less, wanted) }
    }

    @Test func nullIsNotTheEmptyText() throws {
        let condition = try condition(.equal, "null", over: [])
        let rows = try JSON(parsing: #"[{"a":null},{},{"a":"null"},{"a":""},{"a":[]}]"#).elements
        #expect(try rows.map { try condition.holds(for: $0["a"]) } == [true, true, true, false, false])
    }
}
