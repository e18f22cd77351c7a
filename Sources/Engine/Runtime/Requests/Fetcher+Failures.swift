import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import Platform
import Registry

extension Fetcher {
    /// Adds to a failed request's error who was asked, and with which key.
    func failure(for error: any Error, of request: Request, route: Route?) -> Failure {
        let server = route?.module?.name ?? request.url.host() ?? "the server"
        func keyFacts(answeredBy response: Response?) -> RequestProblem.KeyFacts {
            let sent = Self.sentKey(in: request, route: route, answeredAt: response?.url)
            return RequestProblem.KeyFacts(
                module: server, profile: route?.account?.profile, authentication: route?.account?.authentication,
                sent: sent)
        }
        switch error {
        case let error as RateLimitError:
            // A second later, so that the time shown is never before the end.
            let end = error.end.map { (($0 + 1).clockTime(in: host.clock.zone), $0.timeIntervalSince(host.clock.now)) }
            let advice = route?.module?.pace.advice
            return Failure(
                RequestProblem.rateLimited(
                    keyFacts(answeredBy: nil), end: end, response: error.response, advice: advice))
        case let error as ResponseError where error.cause is Failure:
            return Failure(wrapping: error.cause ?? error)
        case let error as ResponseError where error.kind == .unreadable:
            let reason = error.message ?? error.cause.map { "\($0)" }
            return Failure(RequestProblem.unreadable(server: server, response: error.response, reason: reason))
        case let error as ResponseError:
            return Failure(
                RequestProblem.rejected(
                    keyFacts(answeredBy: error.response), request: request, response: error.response,
                    isRefusal: error.kind == .refused, words: error.message))
        case let error as TransportError where error.kind == .notRecorded:
            let own = route?.command.examples ?? []
            let examples = own.isEmpty ? route?.module?.commands.flatMap(\.examples) ?? [] : own
            return Failure(
                RequestProblem.notRecorded(
                    error.description, demoLines: settings.start.isDemo ? Array(examples.prefix(8)) : nil))
        case let error as TransportError:
            return Failure(
                RequestProblem.noAnswer(server: server, reason: error.description, wasWrite: !request.isRead))
        default:
            return Failure(wrapping: error)
        }
    }

    /// A link to the next page or a redirect may have led the request away from its key.
    private static func sentKey(in request: Request, route: Route?, answeredAt address: URL?)
        -> RequestProblem.KeyFacts.Sent
    {
        if let origin = request.originWithoutKeys { return .heldBack(from: origin) }
        guard let secret = request.credentials.first?.secret else { return .nothing }
        if let address, address.origin != request.url.origin { return .heldBack(from: address.origin) }
        switch secret == route?.service.credentials.first?.secret ? route?.keySource : nil {
        case .store?: return .stored
        case .signIn?: return .token
        default: return .variable(secret.name)
        }
    }
}
