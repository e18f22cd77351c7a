import Language
import Support
import Testing

/// Each stage's words, with an expansion written in angle brackets.
private func stages(_ text: String) -> [[String]] {
    Script(text).flatMap(\.line.stages).map { stage in
        guard case .program(let command, _) = stage else {
            return stage.words.map { word in
                word.text {
                    switch $0 {
                    case .row(let number, let path): "<\(number):\(path ?? "")>"
                    case .currentRow(let path): "<:\(path)>"
                    case .environment(let name): "<env \(name)>"
                    case .named(let name, let suffix, _): "<\(name)\(suffix)>"
                    }
                }
            }
        }
        return ["!", command]
    }
}

@Suite struct LanguageTests {
    @Test(arguments: [
        ("a\u{3000}b\tc|d", [["a", "b", "c"], ["d"]]),
        ("C# #metoo # a comment | x", [["C#", "#metoo"]]),
        ("\u{FEFF}#!/bin/apish\r\n\r\na \\ \r\n b\rc", [["a", "b"], ["c"]]),
        (#"O'Brien 'a | $b' "\"\$\\\n" “x y”"#, [["O'Brien", "a | $b", #""$\\n"#, "x y"]]),
        (#"desk="New York" fq=a:"b c" k='' x=y='z'"#, [["desk=New York", #"fq=a:"b c""#, "k=", "x=y='z'"]]),
        ("$5 $3.50 $ $. US$", [["$5", "$3.50", "$", "$.", "US$"]]),
        ("$3.a.b[0]/$.c, ${2.x-y}z $day.csv \"$k.1.n.\"", [["<3:a.b[0]>/<:c>,", "<2:x-y>z", "<day.csv>", "<k.1.n>."]]),
        ("a | !jq '$x' | wc # kept", [["a"], ["!", "jq '$x' | wc # kept"]]),
    ])
    func splits(text: String, expected: [[String]]) {
        #expect(stages(text) == expected)
    }

    @Test(arguments: [
        ("a 'b", 1, 2), ("a |", 1, 2), ("| | a", 1, 2), ("ok\na \\\n ${b", 3, 1), ("a ${1x}", 1, 2), ("a | !", 1, 4),
    ])
    func pointsAtTheMistake(text: String, line: Int, column: Int) {
        let span = Script(text).compactMap(\.error).first?.span
        #expect(span?.line == line)
        #expect(span?.columns.lowerBound == column)
    }

    @Test func onlyBareTextMakesAParameter() {
        let words = Script(#"a=1 "b=2" $c=3 d="x=y" =e"#).flatMap(\.line.stages).flatMap(\.words)
        #expect(words.map { $0.assignment?.name } == ["a", nil, nil, "d", nil])
    }

    @Test(arguments: 0..<5) func aQuotedWordReadsBackAsItWas(seed: Int) {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<300 {
            let text = random.text(lineBreaks: false)
            #expect(stages("echo \(text.asWord) end") == [["echo", text, "end"]])
        }
    }
}
