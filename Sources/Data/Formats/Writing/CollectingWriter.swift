import JSON
import ModuleKit
import Rows
import Values

/// The writer of a format that must see all rows before it writes one, as it must to know which columns are numbers.
package final class CollectingWriter: TableWriter {
    private var all: Batch?
    private let write: (Batch) throws -> Void

    package init(write: @escaping (Batch) throws -> Void) { self.write = write }

    package func add(_ batch: Batch) { all.append(batch) }

    package func commit() throws { try write(all ?? Batch([])) }
}
