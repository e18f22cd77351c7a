import Essentials

/// Collects output and hands it on in large pieces, so that neither memory nor system calls grow with the rows.
package final class Sink {
    private static let pieceSize: Int = 1 << 16
    /// Enough for a few rows, which then need not grow the buffer step by step.
    private static let firstCapacity: Int = 1000

    /// The bytes not yet handed on.
    package var bytes: [UInt8] = []
    private let drain: ([UInt8]) throws -> Void

    package init(drain: @escaping ([UInt8]) throws -> Void) {
        self.drain = drain
        bytes.reserveCapacity(Self.firstCapacity)
    }

    /// All that `body` writes.
    package static func collect(_ body: (Sink) throws -> Void) rethrows -> [UInt8] {
        var all: [UInt8] = []
        let sink = Sink { all += $0 }
        try body(sink)
        return all + sink.bytes
    }

    package func write(_ text: String) { bytes.append(contentsOf: text.utf8) }

    package func write(_ data: Data) throws {
        for start in stride(from: data.startIndex, to: data.endIndex, by: Self.pieceSize) {
            data[start..<min(start + Self.pieceSize, data.endIndex)].withUnsafeBytes { bytes.append(contentsOf: $0) }
            try flush()
        }
    }

    /// Ends a line, after any last text.
    package func line(_ text: String = "") throws {
        write(text)
        bytes.append(0x0A)
        if bytes.count >= Self.pieceSize { try flush() }
    }

    package func flush() throws {
        guard !bytes.isEmpty else { return }
        defer { bytes.removeAll(keepingCapacity: true) }
        try drain(bytes)
    }
}
