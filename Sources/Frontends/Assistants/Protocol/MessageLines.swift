import Essentials
import Platform
import Rows

/// The lines of an input, read on a thread of their own.
enum MessageLines {
    static let sizeLimit: Int = 1 << 20

    /// A line past the limit comes as `nil`, and is never held whole.
    static func reading(_ input: Descriptor) -> AsyncStream<Data?> {
        AsyncStream { lines in
            startThread {
                var line: Data? = Data()
                while let bytes = try? input.read(upTo: 1 << 16), !bytes.isEmpty {
                    for (position, piece) in bytes.split(separator: 0x0A, omittingEmptySubsequences: false).enumerated()
                    {
                        if position > 0 { lines.yield(exchange(&line, with: Data())) }
                        line?.append(piece)
                        if line?.count ?? 0 > sizeLimit { line = nil }
                    }
                }
                lines.yield(line)
                lines.finish()
            }
        }
    }
}
