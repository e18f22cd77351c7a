import JSON

extension RowStream {
    /// Is shown a builder, and gives a function that adds the successors of the row at a position, and returns how many.
    package typealias Expander = @Sendable (JSONBuilder) -> (_ position: Int) throws -> Int

    /// Any number of rows for each row, as `flatten` and `join` give them.
    ///
    /// - Parameter describe: Changes the schema for the new rows.
    package func expanding(
        by verb: String, describe: @escaping (Batch) -> Schema = \.schema, _ prepare: @escaping (Batch) -> Expander
    ) -> RowStream {
        let ahead = WorkAhead(on: self) { batch in
            var source = batch
            source.schema = describe(batch)
            return { [whole = Expansion(source: source, verb: verb, expander: prepare(batch))] in try whole.firstPart()
            }
        }
        var rest: Expansion?
        return RowStream(after: self, isAtHand: isAtHand) {
            let part = if let rest { try rest.firstPart() } else { try await ahead.next() }
            rest = part?.rest
            return part?.batch
        }
    }
}

/// A batch's rows that are still to be expanded.
private struct Expansion: Sendable {
    /// A part is cut once it is this large, so that rows which give very many take no more memory than others.
    private static let largestPart: Int = 6 << 20

    let source: Batch
    let verb: String
    let expander: RowStream.Expander
    var position: Int = 0

    func firstPart() throws -> (batch: Batch, rest: Expansion?) {
        let builder = JSONBuilder(expectedSize: source.rows.count * 256)
        let expand = expander(builder)
        var (rest, origins) = (self, [Int]())
        while rest.position < source.rows.count, builder.size < Self.largestPart {
            if rest.position % 16 == 0 { try Task.checkCancellation() }
            for _ in 0..<(try expand(rest.position)) { origins.append(rest.position) }
            rest.position += 1
        }
        let values = try builder.finish()
        let rows = values.indices.map { source.rows[origins[$0]].replacing(json: values[$0]) }
        return (source.reshaped(rows, by: verb), rest.position < source.rows.count ? rest : nil)
    }
}
