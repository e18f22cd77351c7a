import Essentials
import JSON
import ModuleKit
import Platform
import Rows

/// Rows that must wait: in memory while they are few, and then in a temporary file that has no name.
final class RowSpool {
    private static let memoryLimit: Int = 8 << 20

    private var held: [Row] = []
    private var heldBytes: Int = 0
    private var file: TemporaryFile?

    func add(_ batch: Batch) throws {
        held += batch.rows
        heldBytes += batch.weight
        // A module's own rows could not be made again from their JSON.
        guard heldBytes > Self.memoryLimit, held.count > batch.rows.count, held.first?.isRecord == true else { return }
        let file = try self.file ?? TemporaryFile()
        self.file = file
        let sink = Sink { try file.descriptor.write($0) }
        for row in exchange(&held, with: []) {
            row.json.write(to: &sink.bytes)
            try sink.line()
        }
        try sink.flush()
    }

    /// Hands out every row in order, and keeps none.
    func replay(_ visit: ([Row]) throws -> Void) throws {
        if let file = exchange(&file, with: nil) {
            file.rewind()
            var parser = JSONSequenceParser()
            while case let bytes = try file.descriptor.read(upTo: 1 << 20), !bytes.isEmpty {
                try visit(parser.values(adding: bytes, isEnd: false).map(Row.init))
            }
            try visit(parser.values(adding: Data(), isEnd: true).map(Row.init))
        }
        try visit(exchange(&held, with: []))
    }
}
