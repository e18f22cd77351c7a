import JSON
import Rows
import Text

extension JSON {
    /// The value as a table on a screen shows it, where null, empty text and an object look different.
    package var screenText: String {
        switch kind {
        case .null: "·"
        case .number: (scalar ?? "").roundedForTheEye
        case .object: "{" + glance.singleLine + "}"
        case .array: isEmpty ? "[]" : glance.singleLine
        default: glance.singleLine
        }
    }
}

extension String {
    /// A number with a long fraction, to six figures, or two places if that is more.
    var roundedForTheEye: String {
        let sides = split(separator: ".")
        guard sides.count == 2, sides[1].count > 4, sides[1].allSatisfy(\.isNumber), sides[0].count < 12,
            let number = Double(self)
        else { return self }
        let places =
            abs(number) < 1 ? sides[1].prefix { $0 == "0" }.count + 4 : Swift.max(6 - sides[0].count { $0.isNumber }, 2)
        guard places < sides[1].count, places < 15 else { return self }
        let scale = (0..<places).reduce(1.0) { scale, _ in scale * 10 }
        return ((number * scale).rounded() / scale).description
    }
}
