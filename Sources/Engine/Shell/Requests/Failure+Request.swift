import Endpoints
import Essentials
import JSON
import ModuleKit
import Networking
import Platform
import Rendering
import Text

extension Failure {
    /// Adds to a failed request's error who was asked, and what the user can do.
    init(_ error: any Error, of request: Request, route: Route?, host: Host, isDemo: Bool) {
        let name = route?.module?.name ?? request.url.host() ?? "the server"
        let authentication = route?.module?.authentication
        let variable = request.credentials.first?.secret.name ?? authentication?.variable
        let wayToKey = authentication.map { "Set \($0.variable), or run `auth set \(name)`. \($0.advice ?? "")" }
        switch error {
        case let error as RateLimitError:
            let wait = error.end.map { end in
                let time = error.end.map { ($0 + 1).clockTime(in: host.clock.zone) } ?? ""
                return
                    " until \(time), "
                    + "which is \(end.timeIntervalSince(host.clock.now).spokenDuration) away and past --max-wait"
            }
            let advice = [route?.module?.pace.advice, route?.hasKey == true ? nil : wayToKey].joinedIfAny("\n")
            self.init(
                .refused, "\(name) is at its rate limit\(wait ?? "")" + Self.quotation(error.message), advice: advice)
        case let error as ResponseError where error.cause is Failure:
            self.init(error.cause ?? error)
        case let error as ResponseError where error.kind == .unreadable:
            self.init(.noAnswer, "\(name) gave no usable answer: \(Self.reason(of: error))")
        case let error as ResponseError:
            let status = error.response.status
            let isRefusal = error.kind == .refused
            let words = error.message ?? Self.summary(of: error.response)
            let message = "\(name) \(isRefusal ? "refused" : "failed on") \(request.method) \(request.url.path())"
            let isStored = variable == authentication?.variable && variable.flatMap(host.variable) == nil
            let keyAdvice =
                request.credentials.isEmpty
                ? wayToKey
                : variable.map { variable in
                    let place = isStored ? "that `auth set \(name)` stored, or set \(variable)" : "in \(variable)"
                    return "Check the key \(place). \(authentication?.advice ?? "")"
                }
            self.init(
                isRefusal ? .refused : .apiFailed,
                message + (status < 300 ? "" : " with \(status)") + Self.quotation(words),
                advice: status == 401 ? keyAdvice : nil)
        case let error as TransportError where error.kind == .notRecorded:
            let advice = "The demo answers only the examples in `help`. Start apish without --demo for real answers."
            self.init(.noAnswer, error.description, advice: isDemo ? advice : nil)
        case let error as TransportError:
            let advice = request.method.isRead ? nil : "It was not sent again, since it may have taken effect."
            self.init(.noAnswer, "no answer from \(name): \(error)", advice: advice)
        default:
            self.init(error)
        }
    }

    private static func quotation(_ words: String?) -> String { words.map { ": " + $0.singleLine.cut(to: 400) } ?? "" }

    private static func reason(of error: ResponseError) -> String {
        if error.response.body.isEmpty { return "the body is empty (status \(error.response.status))" }
        if isMarkup(error.response) { return "it sent \(summary(of: error.response) ?? "markup") instead of JSON" }
        return error.message ?? error.cause.map { "\($0)" } ?? "status \(error.response.status)"
    }

    /// A few words on a body that had no message of a known shape.
    private static func summary(of response: Response) -> String? {
        let start = String(decoding: response.body.prefix(4096), as: UTF8.self)
        guard isMarkup(response) else { return start.isEmpty ? nil : start.singleLine.cut(to: 200) }
        let title = start.firstMatch(of: /<title>([^<]+)/.ignoresCase()).map {
            " titled \"\(String($0.1).singleLine.cut(to: 80))\""
        }
        return (start.contains("<?xml") ? "XML" : "an HTML page") + (title ?? "")
    }

    private static func isMarkup(_ response: Response) -> Bool {
        response.body.first { $0 > 0x20 } == UInt8(ascii: "<")
    }
}
