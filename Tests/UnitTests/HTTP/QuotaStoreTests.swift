import Endpoints
import Foundation
import ModuleKit
import Platform
import Support
import Testing

@testable import Networking

/// Each use opens the store anew, as another process would.
@Suite struct QuotaStoreTests {
    private let scratch = Scratch()
    private let account = QuotaStore.Account(
        Request(url: URL(string: "https://a.example/x")!), bucket: "all", profile: nil)
    /// As release 1.0 named it.
    private let name = String(Digest.sha256("https://a.example:443\nall".utf8).prefix(32))
    private let start = FakeClock.start
    private let threeAMinute = Rate(3, per: .minute)

    private var pacing: Pacing {
        var pacing = Pacing()
        pacing.rates = [threeAMinute]
        return pacing
    }

    private func store() -> QuotaStore { QuotaStore(folder: File(scratch.path)) }

    /// The whole seconds to wait.
    private func turn(after seconds: Double, in other: QuotaStore? = nil) -> Int {
        Int((other ?? store()).update(account, at: start + seconds) { $0.takeTurn(pacing) })
    }

    @Test func aRateCountsOverASlidingWindow() {
        #expect([0, 10, 20, 30, 61, 62].map { turn(after: $0) } == [0, 0, 0, 30, 0, 8])
    }

    @Test func theFileIsAMarkAHeaderAndTheTimes() throws {
        for seconds in [0.0, 5] { _ = turn(after: seconds) }
        let bytes = Array(try (File(scratch.path) / name).data())
        #expect(bytes.starts(with: "apish-pace 2\n\0\0\0".utf8))
        let values = Array(bytes.dropFirst(16)).withUnsafeBytes { Array($0.bindMemory(to: Double.self)) }
        #expect(values.map { $0.isNaN ? nil : $0 } == [60, nil, nil, nil, nil, 1_712_145_600, 1_712_145_605])
    }

    @Test func takesOverTheTimesOfVersion1Once() throws {
        let old = #"{"version":1,"memory":60,"sent":[1712145590,1712145595]}"#
        try scratch.write(name + ".json", old)
        #expect(store().read(account, at: start) { $0.standing(threeAMinute).remaining } == 1)
        #expect([0, 0, 51].map { turn(after: $0) } == [0, 50, 0])
        #expect(scratch.read(name + ".json") == old)
    }

    @Test func takesOverWhatAnAPIToldVersion1() throws {
        // Its dates count from 2001.
        let now = start.timeIntervalSinceReferenceDate
        try scratch.write(
            name + ".json",
            #"{"version":1,"memory":0,"sent":[],"quietUntil":\#(now + 9),"allowance":{"limit":60,"remaining":0,"reset":\#(now + 99)}}"#
        )
        for _ in 1...2 {
            #expect(store().read(account, at: start) { $0.quietUntil } == start + 9)
            #expect(
                store().read(account, at: start) { $0.allowance }
                    == Allowance(limit: 60, remaining: 0, reset: start + 99))
        }
        #expect(turn(after: 0) == 99)
    }

    @Test(arguments: ["", ".json"], ["", "{", String(repeating: "x", count: 99)])
    func aDamagedFileStartsAfresh(ending: String, content: String) throws {
        try scratch.write(name + ending, content)
        #expect((0..<4).map { _ in turn(after: 0) } == [0, 0, 0, 60])
    }

    @Test func aHalfWrittenTimeLosesNoOther() throws {
        for _ in 1...2 { _ = turn(after: 0) }
        try scratch.write(name, (File(scratch.path) / name).data() + [1, 2, 3])
        #expect([1, 2].map { turn(after: $0) } == [0, 58])
    }

    @Test func oldTimesAreDropped() {
        let store = store()
        #expect((0..<1000).allSatisfy { turn(after: Double($0 * 21), in: store) == 0 })
        #expect((File(scratch.path) / name).size ?? .max < 56 + 300 * 8)
        #expect(turn(after: 999 * 21) == 18)
    }

    @Test func aClockThatWasSetBackBlocksNothing() {
        for _ in 1...3 { _ = turn(after: 86_400) }
        #expect(turn(after: 0) == 0)
    }

    @Test func withNoFolderTheRateHoldsWithinTheProcess() throws {
        let store = QuotaStore(folder: File(try scratch.write("a-file", "")) / "pace")
        #expect((0..<4).map { _ in turn(after: 0, in: store) } == [0, 0, 0, 60])
    }

    @Test func readingMakesNoFile() {
        #expect(store().read(account, at: start) { $0.standing(threeAMinute).remaining } == 3)
        #expect(scratch.files.isEmpty)
    }
}
