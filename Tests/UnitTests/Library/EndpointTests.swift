import Endpoints
import EndpointsURLSession
import Foundation
import Manifests
import Support
import Testing

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

private let site = URL(literal: "https://example.com/v1")

private struct Todo: Codable, Equatable {
    let title: String
}

@Suite struct EndpointTests {
    @Test func buildsABasicAuthPutWithAJSONBody() throws {
        let service = Service(base: site, credentials: [Credential(Secret("open sesame"), in: .basic(user: "Aladdin"))])
        let endpoint = Endpoint<Void>(try service.request(.put, "/todos/\(7)").sending(json: Todo(title: "Sail")))
        let wire = endpoint.request.authorized()
        #expect(endpoint.description == "PUT https://example.com/v1/todos/7")
        #expect(wire.headers["authorization"] == "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==")
        #expect(wire.headers["Content-Type"] == "application/json")
        #expect(wire.body == Data(#"{"title":"Sail"}"#.utf8))
    }

    @Test func decodesAndMaps() throws {
        let endpoint = Endpoint<Todo>(json: Request(url: site)).map(\.title)
        #expect(endpoint.request.headers["Accept"] == "application/json")
        #expect(try endpoint.parse(Response(body: Data(#"{"title":"Sail"}"#.utf8))) == "Sail")
    }

    @Test(arguments: [(404, ResponseError.Kind.refused), (503, .failed), (200, .unreadable)])
    func errorsKeepTheStatusAndTheBody(status: Int, kind: ResponseError.Kind) {
        let response = Response(status: status, body: Data("no".utf8))
        let error = #expect(throws: ResponseError.self) {
            try Endpoint<Todo>(json: Request(url: site)).map(\.title).parse(response)
        }
        #expect(error?.kind == kind)
        #expect(error?.response == response)
    }

    @Test func parsesInAnyWayAndAtAnyStatus() throws {
        let exists = Endpoint(Request(.head, url: site), expecting: 200..<500) { $0.status != 404 }
        #expect(try exists.parse(Response(status: 404)) == false)
    }

    @Test(arguments: [("a/b?c#d", "a%2Fb%3Fc%23d"), ("..", "%2E%2E"), ("bot[1]", "bot%5B1%5D")])
    func aValueStaysInItsSegment(value: String, segment: String) {
        #expect(
            Service(base: site).request(.get, "/users/\(value)").url.absoluteString == "https://example.com/v1/users/"
                + segment)
    }

    @Test func existingEscapesAreKept() {
        #expect(
            URL(web: "http://[::1]:8/a b?q=a%20b&f[x]=50%#é#")?.absoluteString
                == "http://[::1]:8/a%20b?q=a%20b&f%5Bx%5D=50%25#%C3%A9%23")
    }

    @Test func aSecretPrintsAsItsName() {
        let request = Request(url: site, credentials: [Credential(Secret("hunter2", name: "KEY"), in: .query("k"))])
        var dumped = ""
        dump(request, to: &dumped)
        #expect(!(dumped + "\(request)").contains("hunter2"))
        #expect(request.authorized().url.query() == "k=hunter2")
    }

    @Test(arguments: [("/x", "/x?"), ("/x?", "/x?"), ("/x?q=a%20b", "/x?q=a%20b&"), ("/x?q=1#top?", "/x?q=1&")])
    func keysFollowTheQuery(typed: String, sent: String) throws {
        let keys = [("a+b", Credential.Place.query("k")), ("t", .bearer), ("c/d", .query("id"))]
        let request = Request(
            url: try #require(URL(string: "https://example.com" + typed)),
            credentials: keys.map { Credential(Secret($0), in: $1) })
        #expect(request.authorizedAddress == "https://example.com" + sent + "k=a%2Bb&id=c%2Fd")
        #expect(request.authorized().url.absoluteString == request.authorizedAddress)
        #expect(request.authorizedHeaders == ["Authorization": "Bearer t"])
    }

    @Test(arguments: [
        ("https://EXAMPLE.com:443/x", 1), ("http://example.com/", 0), ("https://example.com:8443/", 0),
        ("https://a.example.com/", 0),
    ])
    func keysStayWithTheirOrigin(destination: String, kept: Int) {
        let request = Request(url: site, credentials: [Credential(Secret("k"), in: .bearer)])
        #expect(request.moved(to: URL(string: destination)!).credentials.count == kept)
    }

    @Test(arguments: [
        #"<https://example.com/p?a=1,2>; rel="next""#, #"</q>; rel=prev, </p?a=1,2>; REL=Next"#,
        #"</q>; title="a, b; rel=next"; rel=last,</p?a=1,2> ; rel="first next""#,
    ])
    func findsTheNextLink(field: String) {
        #expect(
            Response(headers: ["link": field], url: site).link("next")?.absoluteString == "https://example.com/p?a=1,2")
    }

    @Test(arguments: 0..<5) func aQueryComesBackAsItWentIn(seed: Int) {
        var random = SeededGenerator(seed: seed)
        for _ in 0..<100 {
            let query: Query = ["q" + random.text(): random.text(), "b": random.text()]
            #expect(Query(encoded: Request(url: site, query: query).url.query() ?? "") == query)
        }
    }
}

@Suite(.timeLimit(.minutes(2))) struct URLSessionTests {
    @Test func aFailureAndACancellationEndTheWait() async throws {
        let broken = LoopbackServer(.reset)
        let silent = LoopbackServer(.stall)
        await #expect(throws: URLError.self) {
            try await URLSession.shared.send(Request(url: URL(string: broken.url)!))
        }
        let task = Task { try await URLSession.shared.send(Request(url: URL(string: silent.url)!)) }
        while silent.requests.isEmpty { try await Task.sleep(for: .milliseconds(5)) }
        task.cancel()
        await #expect(throws: CancellationError.self) { try await task.value }
    }

    @Test func loadsWithAwaitAndWithAHandler() async throws {
        let server = LoopbackServer(.json(#"{"title":"Sail"}"#))
        let endpoint = Endpoint<Todo>(json: Request(url: URL(string: server.url)!, query: ["q": "C++"]))
        #expect(try await URLSession.shared.load(endpoint) == Todo(title: "Sail"))
        let result = await withCheckedContinuation { done in
            URLSession.shared.load(endpoint) { done.resume(returning: $0) }
        }
        #expect(try result.get() == Todo(title: "Sail"))
        #expect(server.requests.map(\.target) == ["/?q=C%2B%2B", "/?q=C%2B%2B"])
    }

    @Test func aRedirectTakesNoKeyToAnotherOrigin() async throws {
        let other = LoopbackServer(.json("{}"))
        let server = LoopbackServer(.json("", status: 302, headers: ["Location": other.url + "/there"]))
        let request = Request(
            url: URL(string: server.url)!, credentials: [Credential(Secret("hunter2"), in: .header("X-Key"))])
        #expect(try await URLSession.shared.send(request).status == 200)
        #expect(server.requests.map { $0.headers["X-Key"] } == ["hunter2"])
        #expect(other.requests.map { $0.headers["X-Key"] } == [nil])
    }
}
