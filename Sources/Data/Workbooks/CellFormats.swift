import Essentials
import Formats
import JSON
import Text
import Time
import Values

/// Tells a date from a number, which in a workbook only a cell's format does.
struct CellFormats {
    private enum Shape { case number, day, time }

    /// The day that the usual system numbers 25569.
    static let daysBefore1970: Int = 25_569

    private let shapes: [Shape]
    private let countsFrom1904: Bool

    init(styles: JSON, countsFrom1904: Bool) {
        let own = Dictionary(
            styles["numFmts"]["numFmt"].asList.map { ($0["@numFmtId"].int ?? 0, $0["@formatCode"].text ?? "") }
        ) { first, _ in first }
        shapes = styles["cellXfs"]["xf"].asList.map { $0["@numFmtId"].int ?? 0 }.map {
            own[$0].map(Self.shape(ofCode:)) ?? Self.shape(ofBuiltIn: $0)
        }
        self.countsFrom1904 = countsFrom1904
    }

    /// A date as ISO text, to the nearest second. A number keeps the 15 digits that a spreadsheet shows.
    func value(of number: Double, inStyle style: Int) -> (JSON.Kind, String)? {
        let shape = shapes.indices.contains(style) ? shapes[style] : .number
        guard shape != .number, (0..<2_958_466).contains(number) else {
            return Number(number).map { (number.isFinite ? .number : .string, $0.description) }
        }
        let (days, seconds) = Int((number * 86_400).rounded()).quotientAndRemainder(dividingBy: 86_400)
        let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60].map { ($0 < 10 ? "0" : "") + String($0) }.joined(
            separator: ":")
        guard shape == .day || days > 0 else { return (.string, clock) }
        // The usual system has a 29 February 1900, which never was.
        let shift = countsFrom1904 ? 1462 : days < 60 ? 1 : 0
        let day = Day(
            containing: Date(timeIntervalSince1970: Double(days + shift - Self.daysBefore1970) * 86_400), zone: .utc)
        return (.string, day.description + (seconds > 0 ? "T" + clock : ""))
    }

    private static func shape(ofBuiltIn id: Int) -> Shape {
        switch id {
        case 14...17, 22, 27...31, 34...36, 50...58: .day
        case 18...21, 32, 33, 45, 47: .time
        default: .number
        }
    }

    /// What stands in quotes or brackets, such as `[$CHF]`, or after a backslash, is no part of a date. `[h]` is a duration.
    private static func shape(ofCode code: String) -> Shape {
        guard !code.contains(/\[(h+|m+|s+)\]/.ignoresCase()) else { return .number }
        let letters = code.replacing(/"[^"]*"|\[[^\]]*\]|[\\_*].|General/.ignoresCase(), with: "").lowercased()
        if letters.contains(where: "yd".contains) { return .day }
        return letters.contains(where: "hs".contains) ? .time : letters.contains("m") ? .day : .number
    }
}
