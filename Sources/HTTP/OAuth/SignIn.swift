import Endpoints
import Failures
import ModuleKit
import Platform
import Synchronization

/// Keeps one account's access token fresh. Tasks may share it, and processes share its store.
package final class SignIn: Sendable {
    /// The codes by which providers say that a refresh token is no good.
    private static let deadGrantCodes: Set<String?> = ["invalid_grant", "bad_refresh_token", "invalid_refresh_token"]

    private let client: OAuthClient
    private let name: String
    private let spelling: String
    private let store: TokenStore
    private let current: Mutex<Grant>

    /// - Parameters:
    ///   - name: The account's name in the store.
    ///   - spelling: What follows `auth login` in a message.
    package init(_ grant: Grant, client: OAuthClient, name: String, spelling: String, store: TokenStore) {
        self.client = client
        self.name = name
        self.spelling = spelling
        self.store = store
        current = Mutex(grant)
    }

    /// A client that needs no login; `nil` unless it has the flow, an id and a secret.
    package convenience init?(asClient client: OAuthClient, name: String, spelling: String, store: TokenStore) {
        guard client.settings.offers(.client), let id = client.settings.clientID, client.secret != nil else {
            return nil
        }
        let identity = Digest.sha256(
            [client.providerName, id, client.openingFields.encoded].joined(separator: "\n").utf8)
        let ownName = Self.clientName(for: name)
        let stored = (try? store.grant(named: ownName)).flatMap { $0.id == identity ? $0 : nil }
        self.init(
            stored ?? client.emptyGrant(id: identity, flow: .client), client: client, name: ownName, spelling: spelling,
            store: store)
    }

    /// Where the token of a client that never logged in is kept.
    package static func clientName(for name: String) -> String { name + " client" }

    package var grant: Grant { current.withLock(\.self) }

    /// What requests carry in the token's place, so that every layer above sees the account and never the token.
    package var standIn: String { "account-" + grant.id }

    /// A token that is not about to expire, and is not the one that was just refused.
    func token(insteadOf refused: String? = nil, wire: any Transport, clock: any WallClock) async throws -> String {
        func isUsable(_ grant: Grant) -> Bool { grant.isFresh(at: clock.now) && grant.accessToken != refused }
        if case let known = grant, isUsable(known) { return known.accessToken }
        return try await store.whileLocked {
            // Another task or process may have renewed it while this one waited.
            let stored = try store.grant(named: name).flatMap { $0.id == grant.id ? $0 : nil }
            guard let old = stored ?? (grant.flow == .client ? grant : nil) else {
                throw Failure(SignInProblem.signedOut(spelling))
            }
            // Ctrl-C does not reach this task, since a refresh token that was spent must be replaced in the store.
            let new =
                isUsable(old)
                ? old
                : try await Shield.uncancelled { [self] in
                    try await renew(old, wasRefused: refused != nil, wire: wire, clock: clock)
                }
            current.withLock { $0 = new }
            return new.accessToken
        }
    }

    /// Returns `old` where it cannot be renewed but may still do. A grant that the provider calls dead is deleted.
    private func renew(_ old: Grant, wasRefused: Bool, wire: any Transport, clock: any WallClock) async throws -> Grant
    {
        let mayStillServe = !wasRefused && !old.accessToken.isEmpty && old.expiry.map { clock.now < $0 } == true
        guard let fields = renewalFields(for: old) else {
            guard mayStillServe || wasRefused else { throw Failure(SignInProblem.signedOut(spelling)) }
            return old
        }
        // A refresh token may be good only once, so it is not sent unless its successor can be stored.
        let room: AtomicFileWriter
        do { room = try store.reserveRoom() } catch  where mayStillServe { return old }
        do {
            let new = try await Provider(client, needing: [.token], wire: wire, clock: clock).redeem(fields, into: old)
            try store.set(new, named: name, in: room)
            return new
        } catch let failure as Failure where Self.deadGrantCodes.contains(failure.providerCode) && old.flow != .client {
            try store.set(nil, named: name)
            throw Failure(SignInProblem.signedOut(spelling))
        } catch let failure as Failure where failure.providerCode == nil && mayStillServe {
            return old
        }
    }

    private func renewalFields(for grant: Grant) -> Query? {
        guard grant.flow == .client else {
            return grant.refreshToken.map { ["grant_type": "refresh_token", "refresh_token": $0] }
        }
        var asBefore = client
        if let asked = grant.askedScopes ?? (name.hasSuffix(Self.clientName(for: "")) ? nil : grant.scopes) {
            asBefore.settings.scopes = asked
        }
        return ["grant_type": "client_credentials"] + asBefore.openingFields
    }
}
