import JSON
import ModuleKit

extension RowStream {
    /// A batch is cut once it is this large, so that a row which gives very many takes no more memory than others.
    private static let largestExpansion: Int = 4 << 20

    /// Any number of rows for each row, as `flatten` and `join` give them.
    ///
    /// - Parameters:
    ///   - describe: Changes the schema for the new rows.
    ///   - expand: Adds a row's successors to the builder, and returns how many.
    package func expanding(
        by verb: String, describe: @escaping (Batch) throws -> Schema = \.schema,
        _ expand: @escaping (JSON, JSONBuilder) throws -> Int
    ) -> RowStream {
        var source = Batch([])
        var rest: ArraySlice<any Model> = []
        return RowStream(after: self) {
            if rest.isEmpty {
                guard let next = try await self.next() else { return nil }
                (source, rest) = (next, next.rows[...])
                source.schema = try describe(next)
            }
            let builder = JSONBuilder(expectedSize: min(rest.count * 256, Self.largestExpansion))
            var origins: [any Model] = []
            while builder.size < Self.largestExpansion, let row = rest.popFirst() {
                origins += repeatElement(row, count: try expand(row.json, builder))
            }
            return source.reshaped(Batch(origins).replacingJSON(with: try builder.finish()), by: verb)
        }
    }
}
