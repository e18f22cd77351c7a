import Formats
import JSON
import Platform
import Rows
import Runtime
import Text

/// A horizontal bar chart. A negative value's bar is shaded instead of solid.
package struct Chart {
    private let bars: [(label: String, figure: String, value: Double)]
    private let style: Style

    package init(_ points: [Bar], style: Style) {
        self.style = style
        bars = points.map {
            ($0.label.isEmpty ? "(none)" : $0.label.display.singleLine, $0.figure.display.singleLine, $0.length)
        }
    }

    package func write(to sink: Sink) throws {
        let width = style.textWidth ?? 80
        let labelWidth = min(bars.map(\.label.width).max() ?? 0, style.width == nil ? .max : width / 3)
        let figureWidth = bars.map(\.figure.width).max() ?? 0
        let room = Double(max(width - labelWidth - figureWidth - 4, 10))
        let largest = bars.map { abs($0.value) }.max() ?? 0
        for (label, figure, value) in bars {
            let length = value == 0 ? 0 : max(Int((abs(value) / largest * room).rounded()), 1)
            let bar = style.accent(String(repeating: value < 0 ? "░" : "█", count: length))
            let parts = [
                label.cut(to: labelWidth).padded(to: labelWidth), figure.padded(to: figureWidth, alignedRight: true),
                bar,
            ]
            try sink.line(parts.filter { !$0.isEmpty }.joined(separator: "  "))
        }
    }
}
