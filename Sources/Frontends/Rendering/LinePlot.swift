import Essentials
import Failures
import Platform
import Runtime
import Text
import Time
import Values

/// Lines over an axis of time. Where several points fall into one column, their mean is drawn.
struct LinePlot {
    private static let height: Int = 14
    /// They tell the lines apart where there is no colour.
    private static let marks: [String] = ["●", "○", "+", "×", "■", "□", "▲", "*"]

    let series: [Series]
    let zone: Zone
    let style: Style

    func write(to sink: Sink) throws {
        let points = series.flatMap(\.points)
        guard let start = points.map(\.time).min(), let end = points.map(\.time).max(),
            let least = points.map(\.value).min(), let most = points.map(\.value).max()
        else { return }
        let labels = [
            0: most, Self.height / 2: most - (most - least) * Double(Self.height / 2) / Double(Self.height - 1),
            Self.height - 1: least,
        ].mapValues { Number($0)?.description.roundedForTheEye ?? "" }
        let margin = labels.values.map(\.width).max() ?? 0
        let width = max((style.textWidth ?? 80) - margin - 3, 10)
        var cells = Array(repeating: Array(repeating: " ", count: width), count: Self.height)
        for (position, line) in series.enumerated() {
            let columns = Dictionary(grouping: line.points) {
                Self.step($0.time.timeIntervalSince(start), of: end.timeIntervalSince(start), in: width)
            }
            let rows = columns.mapValues {
                Self.step(most - $0.map(\.value).reduce(0, +) / Double($0.count), of: most - least, in: Self.height)
            }
            for (column, row) in Self.joined(rows.sorted { $0.key < $1.key }) { cells[row][column] = mark(position) }
        }
        for (row, line) in cells.enumerated() {
            let axis = (labels[row] ?? "").padded(to: margin, alignedRight: true) + (labels[row] == nil ? " │" : " ┤")
            try sink.line(style.dim(axis) + String(line.joined().reversed().drop { $0 == " " }.reversed()))
        }
        let indent = String(repeating: " ", count: margin + 1)
        let (first, last) = (
            name(of: start, within: end.timeIntervalSince(start)), name(of: end, within: end.timeIntervalSince(start))
        )
        try sink.line(style.dim(indent + "└" + String(repeating: "─", count: width)))
        try sink.line(
            indent + " " + first + last.padded(to: max(width - first.width, last.width + 1), alignedRight: true))
        try sink.line(
            indent + " "
                + series.enumerated().map { mark($0) + " " + ($1.name.isEmpty ? "(none)" : $1.name.excerpt(30)) }
                .joined(separator: "   "))
    }

    private static func step(_ part: Double, of whole: Double, in count: Int) -> Int {
        whole > 0 ? min(max(Int((part / whole * Double(count - 1)).rounded()), 0), count - 1) : 0
    }

    /// The points, and one in each column between them.
    private static func joined(_ points: [(key: Int, value: Int)]) -> [(column: Int, row: Int)] {
        zip(points, points.dropFirst()).flatMap { from, to in
            (from.key..<to.key).map {
                (
                    $0,
                    from.value
                        + Int((Double((to.value - from.value) * ($0 - from.key)) / Double(to.key - from.key)).rounded())
                )
            }
        } + points.suffix(1).map { ($0.key, $0.value) }
    }

    private func mark(_ position: Int) -> String {
        [style.accent, style.caution, style.string, style.alert][position % 4](Self.marks[position % Self.marks.count])
    }

    private func name(of time: Date, within span: TimeInterval) -> String {
        String(time.clockTime(in: zone).prefix(span < 3 * 86_400 ? 16 : 10))
    }
}
