import Foundation
import JSON
import Support
import Testing

@Suite struct JSONTests {
    @Test func keepsOrderDigitsAndEscapes() throws {
        let text = #"{"z":9007199254740993,"a":12345678901234567890123,"p":1.10,"e":1E3,"s":"\u00e9\/","n":[{},[]]}"#
        #expect(try JSON(parsing: text).description == text)
    }

    @Test func readsTolerantly() throws {
        let json = try JSON(
            parsing: "\u{FEFF}" + #"{"a":1,"a":"12","cut":"x\ud83d","pair":"\ud83d\ude00","blank":"  ","\u006b":true}"#)
        #expect(json["a"].int == 12)
        #expect(json["cut"].text == "x\u{FFFD}")
        #expect(json["pair"].text == "😀")
        #expect(json["blank"].text == nil)
        #expect(json["k"].bool == true)
        #expect(json["none"][3]["deeper"].kind == .null)
    }

    @Test(arguments: [
        "", "[1,]", "{\"a\"}", "{\"a\":1,}", "01", "1.", "-", "1e", "tru", "[1 2]", "\"\\x\"", "\"\\u12\"", "[}", "1 1",
        "{1:2}",
    ])
    func refuses(text: String) {
        #expect(throws: JSONError.self) { try JSON(parsing: text) }
    }

    /// The scan takes sixteen bytes at a time, so every offset within a block is tried.
    @Test(
        arguments: [[0x00], [0x01], [0x0A], [0x1F], [0x80], [0xC0, 0x80], [0xED, 0xA0, 0x80], [0xF5], [0xE3, 0x81]]
            as [[UInt8]])
    func refusesBadBytesAnywhereInAString(bad: [UInt8]) {
        for offset in 0..<33 {
            let bytes = [0x22] + repeatElement(0x62, count: offset) + bad + repeatElement(0x62, count: 16) + [0x22]
            #expect(throws: JSONError.self) { try JSON(parsing: Data(bytes)) }
        }
    }

    @Test(arguments: [("", ""), (#"\""#, "\""), (#"\\"#, "\\"), ("é", "é"), ("\u{7F}", "\u{7F}")])
    func readsAStringOfAnyLength(spelling: String, meaning: String) throws {
        for length in 0..<33 {
            let (start, rest) = (String(repeating: "b", count: length), String(repeating: "c", count: 32 - length))
            let json = try JSON(parsing: "[\"\(start)\(spelling)\",\"\(rest)\"]")
            #expect(json.elements.map(\.scalar) == [start + meaning, rest])
        }
    }

    @Test func nestsTo512Levels() {
        func nested(_ depth: Int) -> String {
            String(repeating: "[", count: depth) + String(repeating: "]", count: depth)
        }
        #expect((try? JSON(parsing: nested(512)))?.description == nested(512))
        #expect(#expect(throws: JSONError.self) { try JSON(parsing: nested(513)) }?.reason == .tooDeep)
    }

    @Test func saysWhereTheFaultIs() {
        #expect(
            #expect(throws: JSONError.self) { try JSON(parsing: "[1,\n  x]") }?.description
                == "the text is not valid JSON (line 2, column 3)")
    }

    @Test(arguments: 0..<8) func agreesWithFoundation(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<50 {
            let value = Value.random(&random, depth: 4)
            let encoder = JSONEncoder()
            encoder.outputFormatting = random.pick([[], .prettyPrinted])
            let data = try encoder.encode(value)
            #expect(Value(try JSON(parsing: data)) == value)
            #expect(try JSONDecoder().decode(Value.self, from: value.json.data) == value)
            // Whatever we accept after a byte has changed, Foundation must read the same way.
            var changed = data
            changed[random.number(0..<data.count)] = random.pick(Array("{}[]\",:1 t".utf8))
            if let json = try? JSON(parsing: changed), let theirs = try? JSONDecoder().decode(Value.self, from: changed)
            {
                #expect(try JSONDecoder().decode(Value.self, from: json.data) == theirs)
            } else if (try? JSON(parsing: changed)) != nil {
                #expect(throws: Never.self) {
                    try JSONSerialization.jsonObject(with: changed, options: .fragmentsAllowed)
                }
            }
        }
    }

    @Test(arguments: [
        ("a.b", "0"), (#"."a"."b""#, "1"), ("k.v", #"["x","y"]"#), ("k[1].v", #""y""#), ("k[5].v", nil),
        ("a.none", nil), ("odd[", "2"),
    ])
    func followsPaths(path: String, found: String?) throws {
        let row = try JSON(parsing: #"{"a.b":0,"a":{"b":1},"k":[{"v":"x"},{"v":"y"},{}],"odd[":2}"#)
        #expect(JSONPath(path).value(in: row)?.description == found)
    }

    @Test func comparesNumbersExactly() throws {
        let ascending = [
            "-1e400", "-9007199254740993", "-9007199254740992", "-0.5", "0", "1e-400", "0.1", "0.10000000000000000001",
            "1e400", "2e400",
        ]
        let numbers = try ascending.map { try #require(ExactNumber($0)) }
        for (lower, higher) in zip(numbers, numbers.dropFirst()) {
            #expect(lower < higher && !(higher < lower) && lower != higher)
        }
        #expect(["1.50", "+1.5", "15e-1", "001.5"].map { ExactNumber($0)?.canonical } == ["1.5", "1.5", "1.5", "1.5"])
        #expect(["", "-", "nan", "0x10", "1-2", "1e"].allSatisfy { ExactNumber($0) == nil })
    }
}

/// JSON as Foundation's coders see it.
private indirect enum Value: Codable, Equatable {
    case null
    case flag(Bool)
    case number(Int)
    case text(String)
    case array([Value])
    case object([String: Value])

    static func random(_ random: inout SeededGenerator, depth: Int) -> Value {
        switch random.number(0..<(depth > 0 ? 8 : 4)) {
        case 0: .null
        case 1: .flag(random.pick([true, false]))
        case 2: .number(random.number(-1000..<1000))
        case 3: .text(random.text(upTo: 24))
        case 4, 5: .array((0..<random.number(0..<5)).map { _ in .random(&random, depth: depth - 1) })
        default:
            .object(
                (0..<random.number(0..<5)).reduce(into: [:]) {
                    $0["\($1)" + random.text()] = .random(&random, depth: depth - 1)
                })
        }
    }

    init(_ json: JSON) {
        self =
            switch json.kind {
            case .null: .null
            case .boolean: .flag(json.bool!)
            case .number: .number(json.int!)
            case .string: .text(json.scalar!)
            case .array: .array(json.elements.map(Value.init))
            case .object: .object(Dictionary(uniqueKeysWithValues: json.members.map { ($0, Value($1)) }))
            }
    }

    init(from decoder: any Decoder) throws {
        let box = try decoder.singleValueContainer()
        self =
            try box.decodeNil()
            ? .null
            : (try? box.decode(Bool.self)).map(Value.flag) ?? (try? box.decode(Int.self)).map(Value.number)
                ?? (try? box.decode(String.self)).map(Value.text) ?? (try? box.decode([Value].self)).map(Value.array)
                ?? .object(box.decode([String: Value].self))
    }

    func encode(to encoder: any Encoder) throws {
        var box = encoder.singleValueContainer()
        switch self {
        case .null: try box.encodeNil()
        case .flag(let value): try box.encode(value)
        case .number(let value): try box.encode(value)
        case .text(let value): try box.encode(value)
        case .array(let value): try box.encode(value)
        case .object(let value): try box.encode(value)
        }
    }

    var json: JSON {
        switch self {
        case .null: .null
        case .flag(let value): JSON(value)
        case .number(let value): JSON(value)
        case .text(let value): JSON(value)
        case .array(let value): JSON(array: value.map(\.json))
        case .object(let value): JSON(object: value.map { ($0, $1.json) })
        }
    }
}
