import CExpat
import JSON
import Platform
import Rows
import Text

/// Reads XML as one JSON object, with expat.
///
/// Attributes become `@name`, children of one name an array, and text beside either `#text`. Nothing outside the
/// document is ever read.
package final class XMLReader {
    private struct Element {
        let name: String
        var members: [(key: String, value: JSON)] = []
        var text: [UInt8] = []

        func json(keepingSpaces: Bool) -> JSON {
            let whole = String(decoding: text, as: UTF8.self)
            let words = keepingSpaces ? whole : whole.trimmed
            guard !members.isEmpty else { return JSON(words) }
            let groups = Dictionary(grouping: members, by: \.key).mapValues { $0.map(\.value) }
            let merged = members.map(\.key).distinct().map { key in
                let values = groups[key] ?? []
                return (key, values.count == 1 ? values[0] : JSON(array: values))
            }
            return JSON(object: merged + (words.isEmpty ? [] : [("#text", JSON(words))]))
        }
    }

    package static let depthLimit: Int = 100
    /// Entities may make a document this many times as long, and a megabyte more.
    package static let expansionLimit: Int = 10

    /// Older versions of expat use the stack for each entity within another.
    package static let nestedEntityLimit: Int = 100

    private static let entityElsewhere: String = "the XML uses an entity that is defined elsewhere"

    private let parser: XML_Parser?
    /// The document itself, then the elements that are open.
    private var open: [Element] = [Element(name: "")]
    private var bytesLeft: Int
    private var nestedEntities: Int = 0
    private var holdsData: Bool = false
    private var refusal: DecodingMistake?
    private var document: [UInt8] = []
    /// The empty lines before the document, which expat would refuse.
    private var linesAbove: Int = 0
    /// Whether the document relies on definitions outside itself.
    private var mayLackEntities: Bool = false
    private var knownEntities: Set<String> = ["lt", "gt", "amp", "quot", "apos"]
    /// The entities' own values, which may use others, until the first tag has had them checked.
    private var uncheckedValues: [[UInt8]] = []

    package static func read(_ text: String) throws -> JSON {
        do {
            return try XMLReader(size: text.utf8.count).parse(text)
        } catch let mistake as DecodingMistake
            where !mistake.isPastLimit && ["<rss", "<feed", "<rdf:RDF"].contains(where: text.prefix(2000).contains)
        {
            return try XMLReader(size: text.utf8.count).parse(HTMLEntities.replaced(inXML: text))
        }
    }

    /// For XML that holds data: text keeps its spaces, and names lose their prefixes.
    package static func readData(_ text: String) throws -> JSON {
        let reader = XMLReader(size: text.utf8.count)
        reader.holdsData = true
        return try reader.parse(text)
    }

    private func plainName(_ name: String) -> String {
        holdsData ? String(name.split(separator: ":").last ?? "") : name
    }

    private init(size: Int) {
        // The text is decoded already, whatever its first line says.
        parser = XML_ParserCreate("UTF-8")
        bytesLeft = size * Self.expansionLimit + (1 << 20)
    }

    deinit { XML_ParserFree(parser) }

    private var line: Int { Int(XML_GetCurrentLineNumber(parser)) + linesAbove }

    private func parse(_ text: String) throws -> JSON {
        setHandlers()
        let margin = text.prefix { $0.isWhitespace || $0 == "\u{FEFF}" }
        let content = String(text[margin.endIndex...])
        linesAbove = margin.count(where: \.isNewline)
        document = Array(content.utf8)
        guard XML_Parse(parser, content, Int32(clamping: document.count), 1) == XML_STATUS_OK else {
            let reason = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "it is malformed"
            throw refusal ?? DecodingMistake(line: line, message: "in the XML, " + reason)
        }
        return open[0].json(keepingSpaces: false)
    }

    private func setHandlers() {
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { reader, name, attributes in
            XMLReader.at(reader)?.start(name.map { String(cString: $0) } ?? "", attributes: attributes)
        }
        XML_SetEndElementHandler(parser) { reader, _ in XMLReader.at(reader)?.end() }
        XML_SetCharacterDataHandler(parser) { reader, text, length in
            XMLReader.at(reader)?.add(UnsafeRawBufferPointer(start: text, count: Int(length)))
        }
        // Left to itself, expat would drop these two sorts of entity in silence.
        XML_SetExternalEntityRefHandler(parser) { _, _, _, _, _ in 0 }
        XML_SetSkippedEntityHandler(parser) { reader, _, isParameter in
            if isParameter == 0 { XMLReader.at(reader)?.refuse(XMLReader.entityElsewhere) }
        }
        XML_SetNotStandaloneHandler(parser) { reader in
            XMLReader.at(reader)?.mayLackEntities = true
            return 1
        }
        XML_SetEntityDeclHandler(parser) { reader, name, isParameter, value, length, _, _, _, _ in
            XMLReader.at(reader)?.countIfNested(
                UnsafeRawBufferPointer(start: value, count: value == nil ? 0 : Int(length)))
            guard let name, isParameter == 0, value != nil else { return }
            XMLReader.at(reader)?.knownEntities.insert(String(cString: name))
            XMLReader.at(reader)?.uncheckedValues.append(
                Array(UnsafeRawBufferPointer(start: value, count: Int(length))))
        }
    }

    private func countIfNested(_ value: UnsafeRawBufferPointer) {
        guard value.contains(where: "&%".utf8.contains) else { return }
        nestedEntities += 1
        if nestedEntities > Self.nestedEntityLimit {
            refuse("the XML has over \(Self.nestedEntityLimit) entities that use others", isPastLimit: true)
        }
    }

    /// Within an attribute, expat drops an unknown entity and tells no handler, so the tag's own bytes are searched.
    private func checkEntitiesOfTag() {
        let start = max(Int(XML_GetCurrentByteIndex(parser)), 0)
        checkEntities(in: document.dropFirst(start).prefix(Int(XML_GetCurrentByteCount(parser))))
        while let value = uncheckedValues.popLast() { checkEntities(in: value[...]) }
    }

    private func checkEntities(in bytes: ArraySlice<UInt8>) {
        for rest in bytes.split(separator: UInt8(ascii: "&"), omittingEmptySubsequences: false).dropFirst() {
            let name = String(decoding: rest.prefix { $0 != UInt8(ascii: ";") }, as: UTF8.self)
            if !name.hasPrefix("#"), !knownEntities.contains(name) { refuse(Self.entityElsewhere) }
        }
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLReader? {
        pointer.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func start(_ name: String, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        if mayLackEntities { checkEntitiesOfTag() }
        var element = Element(name: plainName(name))
        var pair = attributes
        while let key = pair?[0], let value = pair?[1] {
            let text = String(cString: value)
            let key = "@" + plainName(String(cString: key))
            spend(key.utf8.count + text.utf8.count)
            element.members.append((key, JSON(text)))
            pair = pair?.advanced(by: 2)
        }
        spend(name.utf8.count)
        if XML_GetCurrentByteIndex(parser) % 1024 == 0, MemoryBudget.room <= 0 {
            refuse("the XML needs more memory than --max-memory allows", isPastLimit: true)
        }
        if open.count > Self.depthLimit { refuse("the XML nests deeper than \(Self.depthLimit)", isPastLimit: true) }
        open.append(element)
    }

    private func end() {
        guard open.count > 1, let element = open.popLast() else { return }
        open[open.count - 1].members.append((element.name, element.json(keepingSpaces: holdsData)))
    }

    private func add(_ text: UnsafeRawBufferPointer) {
        spend(text.count)
        open[open.count - 1].text += text
    }

    private func spend(_ bytes: Int) {
        bytesLeft -= bytes
        guard bytesLeft < 0 else { return }
        refuse("the XML's entities make it over \(Self.expansionLimit) times as long", isPastLimit: true)
    }

    private func refuse(_ message: String, isPastLimit: Bool = false) {
        refusal = refusal ?? DecodingMistake(line: line, message: message, isPastLimit: isPastLimit)
        XML_StopParser(parser, 0)
    }
}
