import Curl
import Endpoints
import Foundation
import Networking
import Support
import Testing

/// A request reuses the libcurl handle of the one before it, and must inherit nothing with it.
@Suite(.serialized) struct CurlTransportTests {
    private let transport = CurlTransport(limits: TransferLimits())
    private let server = LoopbackServer { request in
        .json(request.path == "/large" ? String(repeating: "x", count: 8 << 20) : "[1]")
    }

    private func request(_ method: Request.Method, _ path: String) throws -> Request {
        Request(method, url: try #require(URL(string: server.url + path)))
    }

    private func expectAPlainRequestToStayPlain() async throws {
        let response = try await transport.send(request(.get, "/plain"))
        #expect(response.body == Data("[1]".utf8))
        let received = try #require(server.requests.last)
        #expect((received.method, received.target, received.body) == ("GET", "/plain", ""))
        #expect(received.headers.fields.map(\.name).sorted() == ["Accept", "Accept-Encoding", "Host"])
    }

    @Test(arguments: [Request.Method.post, .put, .head])
    func noMethodBodyOrHeaderCarriesOver(method: Request.Method) async throws {
        var first = try request(method, "/first")
        first.headers = ["Authorization": "Bearer made-up", "Cookie": "a=1"]
        first.body = method == .head ? nil : Data("{}".utf8)
        _ = try await transport.send(first)
        try await expectAPlainRequestToStayPlain()
    }

    @Test func noUploadCarriesOver() async throws {
        var upload = try request(.post, "/upload")
        upload.parts = [Request.Part(name: "note", content: .text("hello"))]
        _ = try await transport.send(upload)
        try await expectAPlainRequestToStayPlain()
    }

    @Test func noPasswordOfAnAddressCarriesOver() async throws {
        let address = try #require(URL(string: server.url.replacing("://", with: "://name:made-up@")))
        _ = try await transport.send(Request(url: address))
        #expect(server.requests.last?.headers["Authorization"] != nil)
        try await expectAPlainRequestToStayPlain()
    }

    @Test func noBytesOfADroppedDownloadCarryOver() async throws {
        var download = try request(.get, "/large")
        download.delivery = .download
        var response: Response? = try await transport.send(download)
        #expect(response?.stream != nil)
        // Nothing reads the download, so it fills its buffer and pauses while these are sent.
        for _ in 1...50 { try await expectAPlainRequestToStayPlain() }
        response = nil
        for _ in 1...3 { try await expectAPlainRequestToStayPlain() }
    }
}
