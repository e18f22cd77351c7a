import Endpoints
import Foundation
import JSON
import Rows
import Support
import Testing

@testable import Networking

@Suite struct ScrubberTests {
    private func scrubber(_ key: String) -> Scrubber { Scrubber([Credential(Secret(key), in: .header("X-Key"))]) }

    @Test(arguments: [
        "ab+cd/e=f", "ab%2Bcd%2fe%3Df", "ab%252Bcd%252Fe%253Df", #"ab\u002bcd\/e=f"#, "ab cd/e=f", "ab&#x2B;cd&#47;e=f",
    ])
    func findsAKeyInAnySpelling(spelling: String) {
        #expect(scrubber("ab+cd/e=f").scrub("<\(spelling)> and \(spelling)") == "<\(Secret("x"))> and \(Secret("x"))")
    }

    @Test func aKeyOfDigitsIsNotSoughtInsideALongerNumber() {
        #expect(scrubber("123456").scrub(body: Data(#"{"id":91234567}"#.utf8)) == nil)
    }

    @Test(arguments: [
        ("123456", #"{"key":123456,"n":7}"#), ("nabcdef", #"{"text":"\nabcdef","n":7}"#),
        ("123456", #"{"price":0.123456,"n":7}"#), ("abcdef", #"{"abcdef":["xabcdefx"],"n":7}"#),
    ])
    func whatWasJSONIsJSONStill(key: String, body: String) throws {
        let clean = try JSON(parsing: scrubber(key).scrub(body: Data(body.utf8)) ?? Data(body.utf8))
        #expect(clean["n"].int == 7)
        #expect(!clean.members.contains { $0.key.contains(key) || $0.value.plainText.contains(key) })
    }

    @Test(arguments: [#"ab+cd\\/ef"#, "ab&#x002B;cd/ef", "ab&amp;#43;cd%252Fef", #"\u0061b%2Bc&#100;/ef"#])
    func aKeyIsFoundUnderAnyLayersOfEscapes(spelling: String) {
        #expect(scrubber("ab+cd/ef").scrub("<" + spelling + ">") == scrubber("ab+cd/ef").scrub("<ab+cd/ef>"))
    }

    @Test(arguments: 0..<4) func noKeySurvivesInAnyJSONText(seed: Int) throws {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let key = "k3y" + random.text(upTo: 5, lineBreaks: false).replacing("\t", with: "") + "z9x"
            let body = JSON(object: [("echo", JSON(random.text() + "<" + key + ">" + random.text()))]).data
            let clean = try JSON(parsing: scrubber(key).scrub(body: body) ?? body)
            #expect(clean["echo"].scalar?.contains(key) == false, "\(key)")
        }
    }
}
