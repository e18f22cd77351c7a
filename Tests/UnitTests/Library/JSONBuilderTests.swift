import JSON
import Testing

struct JSONBuilderTests {
    private let text = #"{"a": [1, {"b": "x\n"}],          "c": {"d": [[], 2]}, "e": null}"#

    @Test(arguments: [
        ("a", #"{"a":{"n":[0]},"c":{"d":[[],2]},"e":null}"#),
        ("a[1].b", #"{"a":[1,{"b":{"n":[0]}}],"c":{"d":[[],2]},"e":null}"#),
        ("c.d[0]", #"{"a":[1,{"b":"x\n"}],"c":{"d":[{"n":[0]},2]},"e":null}"#),
        ("e", #"{"a":[1,{"b":"x\n"}],"c":{"d":[[],2]},"e":{"n":[0]}}"#),
    ])
    func aPartIsReplacedAndTheRestStays(path: String, expected: String) throws {
        let changed = try JSONPath(path).replacingValue(in: JSON(parsing: text), with: JSON(parsing: #"{"n":[0]}"#))
        #expect(changed?.description == expected)
    }

    @Test func rowsThatShareTheirKeysCanBeCopiedAgain() throws {
        let first = JSONBuilder()
        let key = first.key("k\"")
        for number in 1...2 {
            first.add(try JSON(parsing: "{\"n\": \(number)}"), setting: key) { first.add(JSON("v")) }
        }
        #expect(JSON(array: try first.finish().reversed()).description == #"[{"n":2,"k\"":"v"},{"n":1,"k\"":"v"}]"#)
    }

    @Test func manyColumnsAreFoundInAnyOrder() throws {
        let row = try JSON(parsing: #"{"z": 0, "c": {"d": 4}, "b": 1, "a": 2, "b": 3, "\u0065": 5}"#)
        let reader = CellReader(["a", "b", "c.d", "e", "f", "a", "g", "h", "z"])
        var cells: [String] = []
        reader.forEachCell(of: row) { cells.append($1.plainText) }
        #expect(cells == ["2", "3", "4", "5", "", "2", "", "", "0"])
        #expect(reader.texts(of: row) == cells)
    }
}
