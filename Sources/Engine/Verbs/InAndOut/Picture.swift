import Essentials
import Failures
import JSON
import Platform
import Rows
import Runtime
import Text
import Time
import Values

/// A chart as SVG.
enum Picture {
    private static let width: Double = 720
    private static let colors: [String] = [
        "#2b6cb0", "#dd6b20", "#2f855a", "#c53030", "#6b46c1", "#975a16", "#b83280", "#4a5568",
    ]

    /// `nil` for text that is no chart.
    static func svg(of drawing: TextOutput) -> String? {
        switch drawing {
        case .chart(let bars): svg(of: bars)
        case .plot(let series, let zone): svg(of: series, zone: zone)
        default: nil
        }
    }

    private static func svg(of bars: [Bar]) -> String {
        let (left, room, step) = (220.0, 400.0, 26.0)
        let (least, most) = (bars.map(\.length).reduce(0, min), bars.map(\.length).reduce(0, max))
        func x(_ value: Double) -> Double { left + (most > least ? (value - least) / (most - least) * room : 0) }
        let shapes = bars.enumerated().flatMap { position, bar in
            let (top, start, end) = (Double(position) * step + 8, x(min(bar.length, 0)), x(max(bar.length, 0)))
            return [
                text(
                    bar.label.isEmpty ? "(none)" : bar.label.display.excerpt(30), at: (left - 8, top + 14),
                    anchor: "end"),
                #"<rect x="\#(Int(start))" y="\#(Int(top))" width="\#(Int(end - start))" height="18" fill="\#(colors[0])"/>"#,
                text(bar.figure.display, at: (end + 6, top + 14)),
            ]
        }
        return frame(shapes, height: Double(bars.count) * step + 12)
    }

    private static func svg(of series: [Series], zone: Zone) -> String {
        let (left, right, top, bottom) = (80.0, width - 20, 16.0, 280.0)
        let (times, values) = (series.flatMap(\.points).map(\.time), series.flatMap(\.points).map(\.value))
        guard let start = times.min(), let end = times.max(), let least = values.min(), let most = values.max() else {
            return frame([], height: 1)
        }
        func place(_ point: (time: Date, value: Double)) -> String {
            let x = left + point.time.timeIntervalSince(start) / max(end.timeIntervalSince(start), 1) * (right - left)
            return
                "\(Int(x)),\(Int(bottom - (most > least ? (point.value - least) / (most - least) : 0.5) * (bottom - top)))"
        }
        let lines = zip(series, colors).enumerated().flatMap { position, line in
            [
                #"<polyline fill="none" stroke="\#(line.1)" stroke-width="2" points="\#(line.0.points.sorted { $0.time < $1.time }.map(place).joined(separator: " "))"/>"#,
                text(
                    "● " + line.0.name.excerpt(20),
                    at: (left + Double(position % 4) * 155, bottom + 44 + Double(position / 4) * 20), color: line.1),
            ]
        }
        let axes = [
            ##"<path fill="none" stroke="#999" d="M\##(Int(left)) \##(Int(top))V\##(Int(bottom))H\##(Int(right))"/>"##,
            text(Number(most)?.description ?? "", at: (left - 6, top + 4), anchor: "end"),
            text(Number(least)?.description ?? "", at: (left - 6, bottom), anchor: "end"),
            text(String(start.clockTime(in: zone).prefix(16)), at: (left, bottom + 20)),
            text(String(end.clockTime(in: zone).prefix(16)), at: (right, bottom + 20), anchor: "end"),
        ]
        return frame(axes + lines, height: bottom + 76)
    }

    private static func text(
        _ words: String, at place: (x: Double, y: Double), anchor: String = "start", color: String = "#222"
    ) -> String {
        #"<text x="\#(Int(place.x))" y="\#(Int(place.y))" text-anchor="\#(anchor)" fill="\#(color)">\#(words.asMarkup)</text>"#
    }

    private static func frame(_ shapes: [String], height: Double) -> String {
        let size = #"width="\#(Int(width))" height="\#(Int(height))""#
        let start =
            #"<svg xmlns="http://www.w3.org/2000/svg" \#(size) viewBox="0 0 \#(Int(width)) \#(Int(height))" font-family="sans-serif" font-size="13">"#
        return ([start, #"<rect \#(size) fill="white"/>"#] + shapes + ["</svg>\n"]).joined(separator: "\n")
    }
}
