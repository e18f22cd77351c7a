import Endpoints
import Foundation
import Platform
import Support
import Testing

@testable import Networking

@Suite struct CacheStoreTests {
    @Test func staysWithinItsCapacityAndKeepsTheNewest() {
        let scratch = Scratch()
        let store = CacheStore(folder: File(scratch.path), capacity: 100_000)
        let requests = (0..<40).map { Request(url: URL(string: "https://example.com/\($0)")!) }
        for request in requests {
            store.save(.init(response: Response(body: Data(count: 10_000)), received: Date()), for: request)
            #expect(File(scratch.path).children.compactMap(\.size).reduce(0, +) <= 100_010)
        }
        #expect(store.entry(for: requests[0]) == nil)
        #expect(requests.suffix(10).count { store.entry(for: $0) != nil } >= 5)
    }
}
