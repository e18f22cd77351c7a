import JSON
import Text

/// Reads XML as one JSON object. Attributes become `@name`, children of one name an array, and text beside either `#text`.
package final class XMLReader: XMLListener {
    private struct Element {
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

    /// The document itself, then the elements that are open.
    private var open: [Element] = [Element()]
    private let keepsSpaces: Bool

    package init(keepingSpaces: Bool) { keepsSpaces = keepingSpaces }

    /// A feed may use HTML's entities without defining them.
    package static func read(_ text: String) throws -> JSON {
        func read(_ text: String) throws -> JSON {
            let reader = XMLReader(keepingSpaces: false)
            try XMLScanner.scan(text, telling: reader)
            return reader.document
        }
        do {
            return try read(text)
        } catch let mistake as DecodingMistake
            where !mistake.isPastLimit && ["<rss", "<feed", "<rdf:RDF"].contains(where: text.prefix(2000).contains)
        {
            return try read(HTMLEntities.replaced(inXML: text))
        }
    }

    package var document: JSON { open[0].json(keepingSpaces: false) }

    package func start(_ name: String, attributes: [(name: String, value: String)]) {
        open.append(Element(members: attributes.map { ("@" + $0, JSON($1)) }))
    }

    package func add(_ text: UnsafeRawBufferPointer) { open[open.count - 1].text += text }

    package func end(_ name: String) {
        guard open.count > 1, let element = open.popLast() else { return }
        open[open.count - 1].members.append((name, element.json(keepingSpaces: keepsSpaces)))
    }
}
