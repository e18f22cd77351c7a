import Failures
import JSON
import Testing
import YAML

@Suite struct YAMLTests {
    @Test func scalarsKeepTheirSpellingAndTheirLine() throws {
        let json = try JSON(document: "a: [no, 1.10, 010, '5', true]\n\nb:\n  c:\n")
        #expect(json.description == #"{"a":["no",1.10,"010","5",true],"b":{"c":null}}"#)
        #expect([json["a"].keyLine, json["b"].keyLine, json["b"].line] == [1, 3, 4])
    }

    @Test func aMappingsOwnKeysWinOverMergedOnes() throws {
        #expect(try JSON(document: "x: &x {a: 1, b: 2}\ny: {b: 3, <<: *x}")["y"].description == #"{"b":3,"a":1}"#)
    }

    @Test func refusesAliasesThatExplode() {
        let lines = ["a0: &a0 [xxxxxxxx]"] + (1..<40).map { "a\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]" }
        #expect(
            #expect(throws: DocumentError.self) { try JSON(document: lines.joined(separator: "\n")) }?.message.contains(
                "limit") == true)
    }

    @Test(arguments: [
        "a: " + String(repeating: "[", count: 100_000), "a: &a [*a]", "a: 1\n---\nb: 2", "a:\n\tb: 1", "{\"a\": [1,}",
    ])
    func refuses(text: String) {
        #expect(throws: DocumentError.self) { try JSON(document: text) }
    }

    @Test func whatIsWrittenReadsBackTheSame() throws {
        let json = try JSON(parsing: #"{"a":["null","","1.0",1.0,"x: y","line\nbreak","寿司","*a"],"b":{"200":true}}"#)
        #expect(try JSON(document: json.yaml { $0 == ["a"] }).description == json.description)
    }
}
