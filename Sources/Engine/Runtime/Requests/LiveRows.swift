import Endpoints
import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import Rows

/// The rows of a body that is still arriving, such as events or JSON Lines.
struct LiveRows {
    private let stream: BodyStream
    private let mediaType: String
    private let limit: Int
    private var decoder: any StreamDecoder
    private var pendingFailure: Failure?
    private(set) var hasEnded: Bool = false
    /// Names the request in an error of the connection.
    private let explain: (any Error) -> Failure

    /// `nil` for a response whose body has come.
    init?(_ response: Response, limit: Int, explain: @escaping (any Error) -> Failure) {
        guard let stream = response.stream,
            let decoder = LiveFormats.decoder(for: response.mediaType)
        else { return nil }
        self.stream = stream
        self.decoder = decoder
        self.limit = limit
        self.explain = explain
        mediaType = response.mediaType ?? ""
    }

    /// Waits for at least one row, or for the end.
    mutating func nextRows() async throws -> [JSON] {
        if let pendingFailure { throw pendingFailure }
        while true {
            let bytes: Data?
            do { bytes = try await stream.next() } catch { throw explain(error) }
            hasEnded = bytes == nil
            let rows = try rows(adding: bytes)
            if !rows.isEmpty || hasEnded { return rows }
        }
    }

    /// The rows before a malformed line are handed on first, and the failure comes with the next call.
    private mutating func rows(adding bytes: Data?) throws -> [JSON] {
        // A copy from before these bytes, to read them again line by line if they hold a mistake.
        // A long row is not copied, since growing the copy again and again would take quadratic time.
        var before = decoder.heldBytes < 1 << 16 ? decoder : nil
        do {
            guard decoder.heldBytes <= limit else { throw InvalidArgument("one row is larger than --max-body") }
            return try decoder.values(adding: bytes ?? Data(), isEnd: bytes == nil)
        } catch {
            let failure = Failure(FormatProblem.malformedAnswer(mediaType: mediaType, reason: "\(error)"))
            var rows: [JSON] = []
            for line in (bytes ?? Data()).split(separator: 0x0A, omittingEmptySubsequences: false).dropLast() {
                guard let whole = try? before?.values(adding: line + [0x0A], isEnd: false) else { break }
                rows += whole
            }
            guard !rows.isEmpty else { throw failure }
            pendingFailure = failure
            return rows
        }
    }
}
