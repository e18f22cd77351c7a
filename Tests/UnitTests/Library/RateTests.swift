import ModuleKit
import Testing

struct RateTests {
    @Test(arguments: [
        ("5/s", 1, "5/s"), ("1/3s", 3, "1/3s"), ("900 / 15 MIN", 900, "900/15min"), ("2/120s", 120, "2/2min"),
        ("9/24h", 86_400, "9/day"),
    ])
    func aSpanIsAnyNumberOfAUnit(text: String, seconds: Double, spelling: String) {
        #expect(Rate(text)?.span.rawValue == seconds)
        #expect(Rate(text)?.description == spelling)
    }

    @Test(arguments: ["1/0s", "1/2d", "0/s", "1/3", "1/s3", "1/99999999999999999999999s", "1/３s"])
    func otherSpansAreRefused(text: String) { #expect(Rate(text) == nil) }
}
