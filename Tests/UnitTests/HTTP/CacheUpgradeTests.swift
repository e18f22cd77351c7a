import Endpoints
import Foundation
import Platform
import Support
import Testing

@testable import Networking

@Suite struct CacheUpgradeTests {
    @Test func anEntryOutlastsTheVersionThatStoredIt() {
        let scratch = Scratch()
        let store = CacheStore(folder: File(scratch.path))
        func request(as agent: String) -> Request {
            Request(url: URL(literal: "https://example.com/a"), headers: ["User-Agent": agent])
        }
        store.save(
            CacheStore.Entry(response: Response(body: Data("[1]".utf8)), received: Date()),
            for: request(as: "apish/1.0.0"))
        #expect(store.entry(for: request(as: "apish/1.1.0"))?.response.body == Data("[1]".utf8))
        #expect(store.entry(for: request(as: "another/1.0.0")) == nil)
    }
}
