import Essentials
import Manifests
import Rows

extension String {
    /// `getHTTPStatus` and `repos/list_all` as `get-http-status` and `repos-list-all`.
    var kebabCased: String {
        let characters = Array(self)
        let spaced = characters.enumerated().map { position, character -> String in
            guard character.isLetter || character.isNumber else { return " " }
            let previous = position > 0 ? characters[position - 1] : " "
            let following = characters.dropFirst(position + 1).prefix(2)
            // The `s` of `listIDs` starts no word.
            let isPlural = following.first == "s" && following.dropFirst().first?.isLowercase != true
            let endsAcronym = previous.isUppercase && following.first?.isLowercase == true && !isPlural
            let startsWord = character.isUppercase && (previous.isLowercase || previous.isNumber || endsAcronym)
            return (startsWord ? " " : "") + character.lowercased()
        }
        return spaced.joined().split(separator: " ").joined(separator: "-")
    }

    /// The nearest name that can be typed before `=`: `$filter` becomes `filter`.
    var typeableName: String {
        let name = split(whereSeparator: \.breaksAName).joined(separator: "_").drop { $0 == "-" || $0 == "!" }
        return name.isEmpty ? "value" : String(name)
    }

    /// The first paragraph, without the HTML and the Markdown links that descriptions are written in.
    func plainParagraph(limit: Int) -> String {
        var result = String.UnicodeScalarView()
        var closer: Unicode.Scalar?
        let paragraph = String(unicodeScalars.prefix(limit * 4)).components(separatedBy: "\n\n")[0].unicodeScalars
        for (scalar, next) in zip(paragraph, paragraph.dropFirst() + [" "]) {
            if closer != nil {
                if scalar == closer { closer = nil }
            } else if scalar == "<", next == "/" || next.properties.isLowercase {
                closer = ">"
            } else if scalar == "]", next == "(" {
                closer = ")"
                if let open = result.lastIndex(of: "[") { result.remove(at: open) }
            } else {
                result.append(scalar.properties.generalCategory == .control ? " " : scalar)
            }
        }
        let text = String(result).split(separator: " ").joined(separator: " ").replacing("**", with: "")
        return text.count <= limit
            ? text : text.prefix(limit).split(separator: " ").dropLast().joined(separator: " ") + "…"
    }

    /// The first sentence, as a summary with no full stop.
    var firstSentence: String {
        let text = plainParagraph(limit: 160)
        let stops = text.indices.lazy.filter { text[$0] == "." && text[$0...].dropFirst(2).first?.isLowercase != true }
        // A full stop ends the sentence if a space or nothing follows, and no word in lower case as after "e.g.".
        return String(text[..<(stops.first { text[$0...].dropFirst().first ?? " " == " " } ?? text.endIndex)])
    }
}
