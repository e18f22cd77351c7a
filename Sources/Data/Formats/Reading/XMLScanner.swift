import CExpat
import Essentials
import Platform
import Rows
import Text

/// Is told of a document's elements and text, in their order.
package protocol XMLListener: AnyObject {
    func start(_ name: String, attributes: [(name: String, value: String)]) throws
    func add(_ text: UnsafeRawBufferPointer)
    func end(_ name: String) throws
}

/// Goes through XML with expat, within limits. Nothing outside the document is ever read.
package final class XMLScanner {
    package static let depthLimit: Int = 100
    /// Entities may make a document this many times as long, and a megabyte more.
    package static let expansionLimit: Int = 10

    /// Older versions of expat use the stack for each entity within another.
    package static let nestedEntityLimit: Int = 100

    private static let entityElsewhere: String = "the XML uses an entity that is defined elsewhere"

    private let parser: XML_Parser?
    private let listener: any XMLListener
    private let dropsPrefixes: Bool
    private var depth: Int = 0
    private var bytesLeft: Int
    private var nestedEntities: Int = 0
    private var refusal: (any Error)?
    private var document: [UInt8] = []
    /// The empty lines before the document, which expat would refuse.
    private var linesAbove: Int = 0
    /// Whether the document relies on definitions outside itself.
    private var mayLackEntities: Bool = false
    private var knownEntities: Set<String> = ["lt", "gt", "amp", "quot", "apos"]
    /// The entities' own values, which may use others, until the first tag has had them checked.
    private var uncheckedValues: [[UInt8]] = []

    package static func scan(_ text: String, droppingPrefixes: Bool = false, telling listener: any XMLListener) throws {
        try XMLScanner(size: text.utf8.count, dropsPrefixes: droppingPrefixes, listener: listener).parse(text)
    }

    private init(size: Int, dropsPrefixes: Bool, listener: any XMLListener) {
        self.dropsPrefixes = dropsPrefixes
        self.listener = listener
        // The text is decoded already, whatever its first line says.
        parser = XML_ParserCreate("UTF-8")
        bytesLeft = size * Self.expansionLimit + (1 << 20)
    }

    deinit { XML_ParserFree(parser) }

    private var line: Int { Int(XML_GetCurrentLineNumber(parser)) + linesAbove }

    private func parse(_ text: String) throws {
        setHandlers()
        let margin = text.prefix { $0.isWhitespace || $0 == "\u{FEFF}" }
        let content = String(text[margin.endIndex...])
        linesAbove = margin.count(where: \.isNewline)
        document = Array(content.utf8)
        guard XML_Parse(parser, content, Int32(clamping: document.count), 1) == XML_STATUS_OK else {
            let reason = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) } ?? "it is malformed"
            throw refusal ?? DecodingMistake(line: line, message: "in the XML, " + reason)
        }

    }

    private func setHandlers() {
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { XMLScanner.at($0)?.start($1, attributes: $2) }
        XML_SetEndElementHandler(parser) { XMLScanner.at($0)?.end($1) }
        XML_SetCharacterDataHandler(parser) { scanner, text, length in
            XMLScanner.at(scanner)?.add(UnsafeRawBufferPointer(start: text, count: Int(length)))
        }
        // Left to itself, expat would drop these two sorts of entity in silence.
        XML_SetExternalEntityRefHandler(parser) { _, _, _, _, _ in 0 }
        XML_SetSkippedEntityHandler(parser) { scanner, _, isParameter in
            if isParameter == 0 { XMLScanner.at(scanner)?.refuse(XMLScanner.entityElsewhere) }
        }
        XML_SetNotStandaloneHandler(parser) { scanner in
            XMLScanner.at(scanner)?.mayLackEntities = true
            return 1
        }
        XML_SetEntityDeclHandler(parser) { scanner, name, isParameter, value, length, _, _, _, _ in
            XMLScanner.at(scanner)?.countIfNested(
                UnsafeRawBufferPointer(start: value, count: value == nil ? 0 : Int(length)))
            guard let name, isParameter == 0, value != nil else { return }
            XMLScanner.at(scanner)?.knownEntities.insert(String(cString: name))
            XMLScanner.at(scanner)?.uncheckedValues.append(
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

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLScanner? {
        pointer.map { Unmanaged<XMLScanner>.fromOpaque($0).takeUnretainedValue() }
    }

    private func start(_ spelling: UnsafePointer<CChar>?, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        if mayLackEntities { checkEntitiesOfTag() }
        var (pair, all) = (attributes, [(name: String, value: String)]())
        while let name = pair?[0], let value = pair?[1] {
            spend(strlen(name) + strlen(value))
            all.append((self.name(spelt: name), String(cString: value)))
            pair = pair?.advanced(by: 2)
        }
        spend(spelling.map(strlen) ?? 0)
        if XML_GetCurrentByteIndex(parser) % 1024 == 0, MemoryBudget.room <= 0 {
            refuse("the XML needs more memory than --max-memory allows", isPastLimit: true)
        }
        depth += 1
        if depth > Self.depthLimit { refuse("the XML nests deeper than \(Self.depthLimit)", isPastLimit: true) }
        tell { try listener.start(name(spelt: spelling), attributes: all) }
    }

    private func end(_ spelling: UnsafePointer<CChar>?) {
        depth -= 1
        tell { try listener.end(name(spelt: spelling)) }
    }

    private func add(_ text: UnsafeRawBufferPointer) {
        spend(text.count)
        listener.add(text)
    }

    private func name(spelt spelling: UnsafePointer<CChar>?) -> String {
        guard let spelling else { return "" }
        let colon = dropsPrefixes ? strrchr(spelling, Int32(UInt8(ascii: ":"))) : nil
        return String(cString: colon.map { UnsafePointer($0 + 1) } ?? spelling)
    }

    private func tell(_ listener: () throws -> Void) { do { try listener() } catch { stop(with: error) } }

    private func spend(_ bytes: Int) {
        bytesLeft -= bytes
        guard bytesLeft < 0 else { return }
        refuse("the XML's entities make it over \(Self.expansionLimit) times as long", isPastLimit: true)
    }

    private func refuse(_ message: String, isPastLimit: Bool = false) {
        stop(with: DecodingMistake(line: line, message: message, isPastLimit: isPastLimit))
    }

    private func stop(with error: any Error) {
        refusal = refusal ?? error
        XML_StopParser(parser, 0)
    }
}
