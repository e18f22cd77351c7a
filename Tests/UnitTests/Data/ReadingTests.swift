import Failures
import JSON
import Testing
import Values

@Suite struct ReadingTests {
    private func reading(of cells: [String], stated: Notation = Notation()) -> Reading {
        var survey = Survey(stated: stated, zone: .utc)
        for cell in cells { survey.take(JSON(cell)) }
        return survey.reading
    }

    private func number(_ cell: String, by reading: Reading) throws -> String? {
        if case .number(let figure) = try reading.figure(of: JSON(cell)) { figure.number.description } else { nil }
    }

    @Test(arguments: [
        ("1,200.50", "1200.5"), ("1.200,50", "1200.5"), ("1 200", "1200"), ("-3,50", "-3.5"), ("$5", "5"),
        ("(45.00)", "-45"), ("12%", "12"),
        ("123456789012345678901234567890", "123456789012345678901234567890"),
    ])
    func aNumberIsReadAsPeopleWriteIt(cell: String, value: String) throws {
        #expect(try number(cell, by: reading(of: [cell])) == value)
    }

    @Test(arguments: [("2,5", "1.2"), ("2.5", "1200")]) func anotherCellSettlesTheMark(other: String, value: String)
        throws
    {
        #expect(try number("1,200", by: reading(of: ["1,200", other])) == value)
    }

    @Test func aMarkThatNothingSettlesMustBeStated() throws {
        #expect(throws: Failure.self) { try number("1,200", by: reading(of: ["1,200"])) }
        #expect(try number("1,200", by: reading(of: ["1,200"], stated: Notation(decimal: .comma))) == "1.2")
    }

    @Test(arguments: ["NA", "N/A", "#N/A", "-", "null", "NaN"]) func aMissingMarkIsEmptyOnlyAmongFigures(mark: String)
        throws
    {
        #expect(try reading(of: ["1", mark]).value(of: JSON(mark)).isEmpty)
        #expect(try !reading(of: ["Namibia", mark]).value(of: JSON(mark)).isEmpty)
    }
}
