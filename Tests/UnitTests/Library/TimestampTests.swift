import Foundation
import Testing

@Suite struct TimestampTests {
    @Test(arguments: [
        "2025-01-08T09:00:00Z", "2025-01-08 18:00 +09:00", "Wed, 08 Jan 2025 09:00:00 GMT",
        "Wed Jan 08 09:00:00 +0000 2025",
        "Wed Jan  8 09:00:00 2025", "Wednesday, 08-Jan-25 09:00:00 GMT", "08/Jan/2025:02:00:00 -0700",
        "January 8th, 2025 at 4:00 AM EST", "Wed Jan 08 2025 18:00:00 GMT+0900 (Japan Standard Time)",
    ])
    func readsTheSpellingsThatServersUse(text: String) {
        #expect(Date(timestamp: text, zone: .utc)?.timeIntervalSince1970 == 1_736_326_800)
    }

    @Test(arguments: ["08/01/2025 09:00", "Jan 8 09:00", "8 Jan 2025 09:00 IST", "2025-01-08T25:00", "ratio 1:30"])
    func refusesWhatItWouldHaveToGuess(text: String) { #expect(Date(timestamp: text, zone: .utc) == nil) }

    @Test func writesTheZonesOffset() {
        #expect(
            Date(timeIntervalSince1970: 0).timestamp(in: .fixed(secondsEast: -19_800))
                == "1969-12-31T18:30:00.000-05:30")
    }
}
