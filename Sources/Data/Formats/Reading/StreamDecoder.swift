import Essentials
import JSON

/// Makes rows of bytes that a server sends piece by piece, perhaps without end.
package protocol StreamDecoder: Sendable {
    /// The bytes that are held for want of their row's end.
    var heldBytes: Int { get }

    /// Returns the rows that these bytes complete. With `isEnd`, an unfinished one is an error.
    mutating func values(adding bytes: Data, isEnd: Bool) throws -> [JSON]
}

extension JSONSequenceParser: StreamDecoder {}

/// The media types whose rows can flow as they arrive.
package enum LiveFormats {
    private static let events: String = "text/event-stream"

    package static let mediaTypes: [String] = TextFormats.jsonLines.mediaTypes + [events]

    package static func decoder(for mediaType: String?) -> (any StreamDecoder)? {
        guard let mediaType, mediaTypes.contains(mediaType) else { return nil }
        return mediaType == events ? EventParser() : JSONSequenceParser()
    }
}
