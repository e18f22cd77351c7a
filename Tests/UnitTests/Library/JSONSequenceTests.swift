import Endpoints
import Foundation
import JSON
import Support
import Testing

@Suite struct JSONSequenceTests {
    @Test(arguments: 0..<20) func piecesOfAnySizeGiveTheSameValues(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        let values: [JSON] = (0..<20).map { _ in
            random.pick([["a": JSON(random.text())], JSON(random.number(0..<999)), JSON(true)])
        }
        var rest = Data(values.map(\.description).joined(separator: "\r\n").utf8)
        var parser = JSONSequenceParser()
        var read: [JSON] = []
        while !rest.isEmpty {
            let piece = Data(rest.prefix(random.number(1..<9)))
            rest = rest.dropFirst(piece.count)
            read += try parser.values(adding: piece, isEnd: rest.isEmpty)
        }
        #expect(read.map(\.description) == values.map(\.description))
    }

    @Test func anErrorNamesItsLineInTheWholeText() throws {
        var parser = JSONSequenceParser()
        _ = try parser.values(adding: Data("{}\n{}\n".utf8), isEnd: false)
        #expect(
            #expect(throws: JSONError.self) { try parser.values(adding: Data("{}\n{x".utf8), isEnd: true) }?.line == 4)
    }

    @Test(arguments: [")]}'\n[{},{}]", "while(1);[{},{}]", "{}{}", "{\n}\n{\n}\n"])
    func readsGuardedAndSeveralValues(body: String) throws {
        #expect(try Response(body: Data(body.utf8)).json().description == "[{},{}]")
    }

    @Test(arguments: ["1 2", "{} x", "{}{"]) func refusesWhatOnlyStartsLikeJSON(body: String) {
        #expect(throws: JSONError.self) { try Response(body: Data(body.utf8)).json() }
    }

    @Test(
        arguments: [
            ("EUC-JP", [0xBC, 0xF7], "寿"), ("Windows-31J", [0x87, 0x40], "①"), ("GBK", [0xD6, 0xD0], "中"),
            ("Big5", [0xBB, 0x4F], "臺"),
        ] as [(String, [UInt8], String)])
    func readsJapaneseAndChineseCharacterSets(charset: String, bytes: [UInt8], text: String) throws {
        #expect(
            try Response(headers: ["Content-Type": "text/plain; charset=\(charset)"], body: Data(bytes)).text() == text)
    }
}
