import Formats
import Foundation
import JSON
import Testing

@Suite struct XMLTests {
    private func rows(_ text: String) throws -> [String] { try TextFormats.xml.decode(text).rows.map(\.description) }

    private func isPastLimit(_ text: String) -> Bool? {
        do { _ = try XMLReader.read(text) } catch { return (error as? DecodingMistake)?.isPastLimit }
        return nil
    }

    @Test func aTitleWithMarkupKeepsEveryWord() throws {
        #expect(
            try rows("<feed><entry><title>Do <b>not</b></title></entry></feed>") == [
                ##"{"title":{"b":"not","#text":"Do"},"link":null}"##
            ])
    }

    @Test func anAttributeCannotLoseAnEntity() throws {
        #expect(isPastLimit(#"<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY e "x&lost;y">]><a t="&e;"/>"#) == false)
        #expect(isPastLimit(#"<!DOCTYPE a SYSTEM "a.dtd"><a t="caf&eacute;"/>"#) == false)
        #expect(
            try rows(#"<!DOCTYPE a SYSTEM "a.dtd" [<!ENTITY e "x">]><a t="&e;&amp;&#33;"/>"#) == [
                #"{"a":{"@t":"x&!"}}"#
            ])
    }

    @Test func theNamesOfDefaultAttributesCountAsExpansion() {
        let declaration = "<!DOCTYPE r [<!ATTLIST a \(String(repeating: "n", count: 5000)) CDATA ''>]>"
        #expect(isPastLimit(declaration + "<r>" + String(repeating: "<a/>", count: 1000) + "</r>") == true)
    }

    @Test func attributesChildrenAndTextAreKept() throws {
        #expect(try rows("<a x='1'>t&amp;<b>1</b><b/></a>") == [##"{"a":{"@x":"1","b":["1",""],"#text":"t&"}}"##])
    }

    @Test(arguments: [
        "<rss><channel><item><link>l</link><title>t</title></item></channel></rss>",
        "<rdf:RDF><channel/><item><title>t</title><link>l</link></item></rdf:RDF>",
        "<rss><channel/><channel><item><link>l</link><title>t</title></item></channel></rss>",
        "<rss><channel/><item><link>l</link><title>t</title></item></rss>",
        "<a:feed xmlns:a='http://www.w3.org/2005/Atom'><a:entry><a:title>t</a:title><a:link href='l'/></a:entry></a:feed>",
        "<feed><entry><title type='text'>t</title><link href='l'/></entry></feed>",
        "<feed><entry><title type='xhtml'><div>t</div></title><link href='l'/></entry></feed>",
    ])
    func aFeedGivesItsEntries(text: String) throws { #expect(try rows(text) == [#"{"title":"t","link":"l"}"#]) }

    @Test func onlyAFeedCanBeEmpty() throws {
        #expect(try rows("<feed xmlns='http://www.w3.org/2005/Atom'><title>t</title></feed>").isEmpty)
        #expect(try rows("<rss><channel/></rss>").isEmpty)
        #expect(try rows("<feed><product>1</product></feed>") == [#"{"feed":{"product":"1"}}"#])
        #expect(try rows("<rdf:RDF><a>1</a></rdf:RDF>") == [#"{"rdf:RDF":{"a":"1"}}"#])
    }

    @Test(arguments: [100, 101, 100_000]) func depthIsLimited(depth: Int) {
        let text = String(repeating: "<a>", count: depth) + String(repeating: "</a>", count: depth)
        #expect(isPastLimit(text) == (depth > 100 ? true : nil))
    }

    @Test(arguments: [1000, 1200]) func expansionIsLimited(uses: Int) {
        let entity = String(repeating: "x", count: 1000)
        let text = "<!DOCTYPE a [<!ENTITY e '\(entity)'>]><a>\(String(repeating: "&e;", count: uses))</a>"
        #expect(isPastLimit(text) == (uses > 1000 ? true : nil))
    }

    @Test(arguments: [
        "<!DOCTYPE a [<!ENTITY e SYSTEM 'other.xml'>]><a>&e;</a>", "<!DOCTYPE a SYSTEM 'a.dtd'><a>&e;</a>", "<a><b>",
    ])
    func whatIsNotWholeIsRefused(text: String) { #expect(isPastLimit(text) == false) }
}

@Suite struct EventParserTests {
    @Test func theRowsDoNotDependOnWhereTheBytesAreSplit() throws {
        let bytes = Data("\u{FEFF}id: 1\r\nevent: e\r\ndata: é\r\ndata:b\r\n\r\n: ping\n\ndata: [1]\r\r".utf8)
        let rows = [#"{"event":"e","id":"1","data":"é\nb"}"#, #"{"event":"message","id":"1","data":[1]}"#]
        for cut in 0...bytes.count {
            var parser = EventParser()
            let first = try parser.values(adding: bytes.prefix(cut), isEnd: false)
            let rest = try parser.values(adding: bytes.dropFirst(cut), isEnd: true)
            #expect((first + rest).map(\.description) == rows)
        }
    }

    @Test(arguments: ["data: b", "data: b\n"]) func anUnfinishedEventIsNoRow(end: String) throws {
        var parser = EventParser()
        #expect(
            try parser.values(adding: Data(("event:\ndata: a\n\n" + end).utf8), isEnd: true).map(\.description) == [
                #"{"event":"message","id":null,"data":"a"}"#
            ])
    }
}
