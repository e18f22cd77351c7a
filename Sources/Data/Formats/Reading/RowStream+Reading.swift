import Failures
import Rows

extension RowStream {
    /// The rows of a file, part by part.
    package convenience init(
        reading content: Content, named name: String, as format: any TableFormat, options: TableOptions,
        note: @escaping (String) -> Void
    ) throws {
        var reader = try Failure.naming(name) { try format.reader(of: content, options: options) }
        // That of the first batch serves them all.
        var schema: Schema?
        self.init(isAtHand: content.size != nil) {
            guard let part = try Failure.naming(name, { try reader.next() }) else { return nil }
            part.notes.forEach(note)
            var batch = schema.map { Batch(part.rows.map(Row.init), schema: $0) } ?? part.batch
            schema = batch.schema
            batch.provenance.origin = name
            return batch
        }
    }
}
