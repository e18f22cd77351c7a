import ModuleKit
import Testing

@Suite struct ParameterKindTests {
    @Test func kindsGiveTypedValues() throws {
        let today = { Day(year: 2024, month: 4, day: 3)! }
        #expect(try Parameter.Kind.integer().parse("０７", today).integer == 7)
        #expect(try Parameter.Kind.integer().parse(String(repeating: "9", count: 30), today).integer == .max)
        #expect(try Parameter.Kind.flag("1", "0").parse("yes", today).json.description == "true")
        #expect(try Parameter.Kind.flag("1", "0").read("yes", today) == "1")
        #expect(try Parameter.Kind.number().parse("1.50", today).json.description == "1.50")
    }

    @Test func aListedValueSpeltFileIsOnlyAValue() {
        #expect(Parameter.Kind.choice(["file"]).shape == .choice)
    }
}
