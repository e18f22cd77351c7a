import Endpoints
import Foundation
import Testing

@testable import Networking

@Suite struct RedirectingTransportTests {
    /// Sends `/N` on to `/next(N)`, and answers where that gives `nil`.
    private struct Chain: Transport {
        let next: @Sendable (Int) -> Int?

        func send(_ request: Request) -> Response {
            let number = Int(request.url.lastPathComponent) ?? 0
            guard let following = next(number) else { return Response(body: Data("\(request.method) \(number)".utf8)) }
            return Response(status: 303, headers: ["Location": "/\(following)"])
        }
    }

    /// Answers a POST with a 303 to its own address.
    private struct Form: Transport {
        func send(_ request: Request) -> Response {
            request.method == .post ? Response(status: 303, headers: ["Location": "/0"]) : Response(status: 204)
        }
    }

    private let start = URL(literal: "https://example.com/0")

    private func outcome(of chain: Chain) async -> String {
        do {
            return try await RedirectingTransport(next: chain).send(Request(url: start)).text()
        } catch {
            return "\(error)"
        }
    }

    @Test(arguments: [(0, "GET 0"), (10, "GET 10"), (11, "more than 10 redirects")])
    func followsUpToTen(length: Int, expected: String) async {
        #expect(await outcome(of: Chain { $0 < length ? $0 + 1 : nil }) == expected)
    }

    @Test(arguments: [1, 3, 11]) func namesALoop(length: Int) async {
        #expect(await outcome(of: Chain { ($0 + 1) % length }) == "the redirects go round in a loop")
    }

    @Test func readingWhatWasPostedIsNoLoop() async throws {
        #expect(try await RedirectingTransport(next: Form()).send(Request(.post, url: start)).status == 204)
    }
}
