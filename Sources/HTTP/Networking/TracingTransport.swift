import Endpoints

/// Reports each exchange on the wire, for `--verbose`.
struct TracingTransport: Transport {
    let next: any Transport
    let report: @Sendable (NetworkEvent) -> Void

    func send(_ request: Request) async throws -> Response {
        trace(">", "\(request.method) \(request.printableURL)", request.printableHeaders)
        let start = ContinuousClock.now
        let response = try await next.send(request)
        let milliseconds = Int(start.duration(to: .now) / .milliseconds(1))
        trace(
            "<",
            "\(response.status), \(response.stream == nil ? "\(response.body.count) bytes" : "a stream") in \(milliseconds) ms",
            response.headers.withoutCookies)
        return response
    }

    /// One event for all the lines, so that those of concurrent requests do not mix.
    private func trace(_ mark: String, _ summary: String, _ headers: Headers) {
        let lines = [summary] + headers.fields.map { "\($0.name): \($0.value)" }
        report(.trace(lines.map { mark + " " + $0 }.joined(separator: "\n")))
    }
}
