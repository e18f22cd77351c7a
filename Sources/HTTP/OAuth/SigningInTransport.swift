import Endpoints
import Platform

/// Puts a fresh token in the place of its account's stand-in, and renews it once if the server refuses it.
package struct SigningInTransport: Transport {
    private let next: any Transport
    private let signIn: SignIn
    private let wire: any Transport
    private let clock: any WallClock

    /// - Parameter wire: Carries the exchanges with the provider, past every other layer.
    package init(next: any Transport, signIn: SignIn, wire: any Transport, clock: any WallClock) {
        self.next = next
        self.signIn = signIn
        self.wire = wire
        self.clock = clock
    }

    package func send(_ request: Request) async throws -> Response {
        // A request that was led to another origin has left its credentials behind.
        guard request.credentials.contains(where: isStandIn) else { return try await next.send(request) }
        let token = try await signIn.token(wire: wire, clock: clock)
        let response = try await next.send(self.request(request, with: token))
        guard response.status == 401 else { return response }
        let renewed = try await signIn.token(insteadOf: token, wire: wire, clock: clock)
        return renewed == token ? response : try await next.send(self.request(request, with: renewed))
    }

    private func isStandIn(_ credential: Credential) -> Bool { credential.secret.value == signIn.standIn }

    private func request(_ request: Request, with token: String) -> Request {
        var signed = request
        signed.credentials = request.credentials.map {
            isStandIn($0) ? Credential(Secret(token, name: $0.secret.name), in: .bearer) : $0
        }
        return signed
    }
}
