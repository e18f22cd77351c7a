import Essentials
import JSON
import Platform

/// One way to make rows of text. Requests and `load` look in the same table, by media type or by file name.
package struct RowDecoder: Sendable {
    package static let json: RowDecoder = .init(mediaTypes: ["application/json"], extensions: ["json"]) {
        // `.json` is a common name for JSON Lines too.
        Decoded(try JSON(parsingOneOrSeveral: Data($0.utf8), allowingScalars: true))
    }

    package static let jsonLines: RowDecoder = .init(
        mediaTypes: [
            "application/x-ndjson", "application/ndjson", "application/jsonl", "application/x-jsonlines",
            "application/jsonlines", "application/stream+json",
        ], extensions: ["jsonl", "ndjson"], makeStreamDecoder: { JSONSequenceParser() }
    ) { text in
        var parser = JSONSequenceParser()
        return Decoded(rows: try parser.values(adding: Data(text.utf8), isEnd: true))
    }

    package static let csv: RowDecoder = .init(mediaTypes: ["text/csv", "application/csv"], extensions: ["csv"]) {
        try SeparatedText($0, usualSeparator: ",").decoded()
    }

    package static let tsv: RowDecoder = .init(mediaTypes: ["text/tab-separated-values"], extensions: ["tsv"]) {
        try SeparatedText($0, usualSeparator: "\t").decoded()
    }

    package static let xml: RowDecoder = .init(
        mediaTypes: ["application/xml", "text/xml"], extensions: ["xml", "rss", "atom"]
    ) {
        Decoded(xml: try XMLReader.read($0))
    }

    package static let events: RowDecoder = .init(
        mediaTypes: ["text/event-stream"], extensions: [], makeStreamDecoder: { EventParser() }
    ) { text in
        var parser = EventParser()
        return Decoded(rows: try parser.values(adding: Data(text.utf8), isEnd: true))
    }

    package static let all: [RowDecoder] = [json, jsonLines, csv, tsv, xml, events]

    /// The types whose rows can flow as they arrive.
    package static let liveMediaTypes: [String] = all.filter { $0.makeStreamDecoder != nil }.flatMap(\.mediaTypes)

    package let mediaTypes: [String]
    package let extensions: [String]
    /// For a format whose rows can be read before its end has come.
    package var makeStreamDecoder: (@Sendable () -> any StreamDecoder)?
    package let decode: @Sendable (String) throws -> Decoded

    package var isTable: Bool { extensions == Self.csv.extensions || extensions == Self.tsv.extensions }

    package static func forFile(_ file: File) -> RowDecoder? {
        all.first { $0.extensions.contains(file.lowercasedExtension) }
    }

    package static func forMediaType(_ type: String?) -> RowDecoder? {
        guard let type else { return nil }
        return type.hasPrefix("application/") && type.hasSuffix("+xml")
            ? xml : all.first { $0.mediaTypes.contains(type) }
    }

    /// For text that comes with no name: JSON if it starts like JSON, and else separated text.
    package static func forContent(_ text: String) -> RowDecoder {
        let first = text.unicodeScalars.first { !$0.properties.isWhitespace && $0 != "\u{FEFF}" }
        return first == "{" || first == "[" ? json : csv
    }
}

/// Makes rows of bytes that come piece by piece.
package protocol StreamDecoder: Sendable {
    /// The bytes that are held for want of their row's end.
    var heldBytes: Int { get }

    /// Returns the rows that these bytes complete. With `isEnd`, an unfinished one is an error.
    mutating func values(adding bytes: Data, isEnd: Bool) throws -> [JSON]
}

extension JSONSequenceParser: StreamDecoder {}
