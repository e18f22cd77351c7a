import Essentials
import Failures
import JSON
import ModuleKit
import Rows
import Runtime
import Text
import Time
import Values

/// Works out what a chart shows of some rows.
struct ChartData {
    /// With more rows than this, dates get lines and counts get an "others".
    private static let mostBars: Int = 40
    /// Numbers with no more values than this are counted one by one.
    private static let mostBins: Int = 12
    private static let mostLines: Int = 8

    private let results: Batch
    private let survey: Survey
    private let zone: Zone

    init(_ results: Batch, survey: Survey, zone: Zone) {
        (self.results, self.survey, self.zone) = (results, survey, zone)
    }

    func column(_ path: String, at span: Span?) throws -> Column {
        try Column(JSONPath(path), at: span, survey: survey).settled(by: results)
    }

    func likeliestAxes() throws -> (x: Column, y: Column) {
        let columns = results.columns.compactMap { try? Column($0, at: nil, survey: survey).settled(by: results) }
        guard let y = columns.last(where: { $0.reading.kind == .numbers }) else {
            throw Failure(RowProblem.noNumberColumn)
        }
        return (columns.first { $0 !== y } ?? y, y)
    }

    /// Counts of the values, or a histogram of numbers.
    func distribution(of column: Column) throws -> [Bar] {
        let groups = try self.counts(of: column)
        guard column.reading.kind == .numbers else {
            let counts = groups.sorted { $0.count > $1.count }
            let others = counts.dropFirst(Self.mostBars)
            let rest =
                others.isEmpty
                ? [] : [(label: JSON("(\(others.count.grouped) others)"), count: others.reduce(0) { $0 + $1.count })]
            return (counts.prefix(Self.mostBars) + rest).map(Self.bar)
        }
        let numbers = try numbers(in: groups.map(\.label), of: column, namingRows: false)
        let counts = zip(numbers, groups).sorted { $0.0 ?? .infinity < $1.0 ?? .infinity }
        guard counts.count > Self.mostBins else { return counts.map { Self.bar($1) } }
        let empty = counts.filter { $0.0 == nil }.map { Self.bar($1) }
        return Self.histogram(of: counts.compactMap { number, group in number.map { ($0, group.count) } }) + empty
    }

    func drawing(of y: Column, over x: Column, by series: Column?) throws -> TextOutput {
        guard y.reading.kind == .numbers else {
            throw Failure(RowProblem.notNumbers(path: y.path.description), at: y.span)
        }
        let rows = results.rows.map(\.json)
        let lengths = try numbers(in: rows.map(y.cell), of: y, namingRows: true)
        guard x.reading.kind == .dates, rows.count > Self.mostBars else {
            return .chart(
                zip(rows, lengths).map { row, length in
                    Bar(
                        label: series.map { JSON(x.cell(in: row).display + " " + $0.cell(in: row).display) }
                            ?? x.cell(in: row), figure: y.cell(in: row), length: length ?? 0)
                })
        }
        let names = rows.map { series?.cell(in: $0).display ?? y.path.description }
        guard case let distinct = names.distinct(), distinct.count <= Self.mostLines else {
            throw Failure(VerbProblem.tooManyLines(limit: Self.mostLines), at: series?.span)
        }
        var points: [String: [(time: Date, value: Double)]] = [:]
        for (position, row) in rows.enumerated() {
            switch try x.reading.figure(of: x.cell(in: row)) {
            case .moment(let moment):
                if let value = lengths[position] { points[names[position], default: []].append((moment.date, value)) }
            case .empty: continue
            default:
                throw Failure(ValueProblem.otherKind(x.cell(in: row).plainText, wanted: .date), at: x.span).within(
                    .row(position + 1))
            }
        }
        return .plot(distinct.map { Series(name: $0, points: points[$0] ?? []) }, zone: zone)
    }

    private func counts(of column: Column) throws -> [(label: JSON, count: Int)] {
        var groups = Groups(keyColumns: 1, startingWith: 0)
        for position in groups.positions(of: try TupleReader(keys: [column]).tuples(in: results)) {
            groups.states[position] += 1
        }
        return zip(groups.keys[0], groups.states).map { ($0.json, $1) }
    }

    private func numbers(in cells: [JSON], of column: Column, namingRows: Bool) throws -> [Double?] {
        var units = UnitWatch()
        return try cells.enumerated().map { position, cell in
            switch try column.reading.figure(of: cell) {
            case .empty: return nil
            case .number(let figure) where abs(figure.number.approximation) < 1e300:
                try units.take(figure.unit)
                return figure.number.approximation
            default:
                let failure = Failure(ValueProblem.otherKind(cell.plainText, wanted: .number), at: column.span)
                throw namingRows ? failure.within(.row(position + 1)) : failure
            }
        }
    }

    private static func bar(_ group: (label: JSON, count: Int)) -> Bar {
        Bar(label: group.label, figure: JSON(group.count), length: Double(group.count))
    }

    /// The numbers are in order. Each bin is 1, 2 or 5 times a power of ten wide, and includes its start.
    private static func histogram(of counts: [(number: Double, count: Int)]) -> [Bar] {
        guard let least = counts.first?.number, let most = counts.last?.number else { return [] }
        let narrowest = max((most - least) / Double(mostBins), max(abs(least), abs(most)) * 1e-12, 1e-290)
        let power = pow(10, log10(narrowest).rounded(.down))
        let width = [1, 2, 5].map { $0 * power }.first { $0 >= narrowest } ?? 10 * power
        // A number on an edge must not fall just short of it.
        func bin(_ number: Double) -> Double { (number / width + 1e-9).rounded(.down) }
        func edge(_ bin: Double) -> String { Number(bin * width)?.description ?? "" }
        return stride(from: bin(least), through: bin(most), by: 1).map { start in
            bar(
                (
                    JSON("\(edge(start)) to <\(edge(start + 1))"),
                    counts.filter { bin($0.number) == start }.reduce(0) { $0 + $1.count }
                ))
        }
    }
}
