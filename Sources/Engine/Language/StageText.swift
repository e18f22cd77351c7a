/// A typed line cut at its pipes, by a looser reading than the parser's: `||` is no pipe, and a quote need not be closed.
package enum StageText {
    /// The text of each stage, with the spaces around it.
    package static func stages(of line: String) -> [String] {
        var stages = [""]
        var quote: Character?
        var previous: Character = " "
        var rest = line[...]
        while let letter = rest.popFirst() {
            defer { previous = letter }
            let isProgram = stages[stages.count - 1].drop(while: \.isWhitespace).first == "!"
            if letter == "|", quote == nil, !isProgram, previous != "|", rest.first != "|" {
                stages.append("")
                continue
            }
            if letter == quote, previous != "\\" {
                quote = nil
            } else if quote == nil, letter == "\"" || (letter == "'" && !previous.isLetter && !previous.isNumber) {
                quote = letter
            }
            stages[stages.count - 1].append(letter)
        }
        return stages
    }
}
