import Testing

@testable import Runtime

@Suite struct KeyMaskTests {
    @Test func aShortPasswordLeavesTheMessageReadable() {
        let mask = KeyMask(typed: "nosuch password=e", known: [])
        #expect(mask.hide(in: "there is no module or verb `nosuch`") == "there is no module or verb `nosuch`")
        #expect(mask.hide(in: "nosuch password=e") == "nosuch password=*")
    }

    @Test(arguments: [
        "auth set nyt abc", "let token = abc", "get https://me:abc@example.com", "get x --header 'X-Key: abc'",
        #"post x --json '{"password": "abc"}'"#,
    ])
    func aShortKeyIsStillHiddenInItsLine(line: String) {
        #expect(!KeyMask(typed: line, known: []).hide(in: line).contains("abc"))
    }
}
