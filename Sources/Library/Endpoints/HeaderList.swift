/// A field value of the form `value; name=parameter, …`, as `Link` and `Content-Type` have (RFC 9110 §5.6).
package struct HeaderList {
    package struct Element {
        /// Without its angle brackets, if it had any.
        package let value: String
        /// By name in lower case. The first of a repeated name counts.
        package var parameters: [String: String] = [:]
    }

    package private(set) var elements: [Element] = []
    private var rest: Substring.UnicodeScalarView

    package init(_ field: String) {
        rest = field[...].unicodeScalars
        repeat {
            skipSpaces()
            var element = Element(value: take("<") ? text(before: ">") : text(before: ";,"))
            _ = text(before: ";,")
            while take(";") {
                let name = text(before: "=;,").lowercased()
                let value = take("=") ? parameterValue() : ""
                element.parameters[name] = element.parameters[name] ?? value
            }
            elements.append(element)
        } while take(",")
    }

    private mutating func parameterValue() -> String {
        skipSpaces()
        guard take("\"") else { return text(before: ";,") }
        var value = ""
        while let scalar = rest.popFirst(), scalar != "\"" {
            value.unicodeScalars.append(scalar == "\\" ? rest.popFirst() ?? scalar : scalar)
        }
        _ = text(before: ";,")
        return value
    }

    private mutating func text(before stops: String) -> String {
        skipSpaces()
        var text = rest.prefix { !stops.unicodeScalars.contains($0) }
        rest = rest[text.endIndex...]
        while text.last?.properties.isWhitespace == true { text.removeLast() }
        return String(text)
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        guard rest.first == scalar else { return false }
        rest = rest.dropFirst()
        return true
    }

    private mutating func skipSpaces() {
        rest = rest.drop(while: \.properties.isWhitespace)
    }
}
