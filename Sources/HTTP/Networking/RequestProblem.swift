import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Text

/// A request that was not sent, or did not bring what it should.
package enum RequestProblem: Problem {
    /// How a module gets its key, and which one a request had.
    package struct KeyFacts: Sendable {
        package enum Sent: Sendable {
            case nothing, stored, token
            case variable(String)
            /// The module has a key, but the request went to this other origin.
            case heldBack(from: String)
        }

        package let module: String
        package let profile: String?
        package let authentication: Authentication?
        package let sent: Sent

        package init(module: String, profile: String? = nil, authentication: Authentication?, sent: Sent) {
            self.module = module
            self.profile = profile
            self.authentication = authentication
            self.sent = sent
        }
    }

    case needsKey(KeyFacts)
    case keyLacksSuffix(variable: String)
    case takesNoKey(module: String)
    case noKeyGiven
    case noKeyStored(module: String)
    case notConfirmed
    case linkIsNoAddress
    case needsContact(module: String)

    /// `end` is when the limit ends, if that is known to be past the longest wait.
    case rateLimited(KeyFacts, end: (time: String, seconds: Double)?, response: Response?, advice: String?)
    case rejected(KeyFacts, request: Request, response: Response, isRefusal: Bool, words: String?)
    case unreadable(server: String, response: Response, reason: String?)

    case noAnswer(server: String?, reason: String, wasWrite: Bool)
    /// Under `--demo`, with lines that are recorded.
    case notRecorded(String, demoLines: [String]?)

    package var status: ExitStatus {
        switch self {
        case .notConfirmed: .failure
        case .linkIsNoAddress, .unreadable, .noAnswer, .notRecorded: .noAnswer
        case .rateLimited: .refused
        case .rejected(_, _, _, let isRefusal, _): isRefusal ? .refused : .apiFailed
        default: .mistake
        }
    }

    /// What the server answered, if it did.
    package var response: Response? {
        switch self {
        case .rejected(_, _, let response, _, _), .unreadable(_, let response, _): response
        case .rateLimited(_, _, let response, _): response
        default: nil
        }
    }

    package var wording: Wording {
        switch self {
        case .needsContact(let module):
            return Wording(
                "\(module) demands your name and e-mail address with every request",
                advice:
                    "Put them into ~/.config/apish/config.yaml:\n  modules: {\(module): {headers: {User-Agent: \"NAME E-MAIL\"}}}"
            )
        case .needsKey(let key) where key.authentication?.oauth != nil:
            return Wording(
                "\(key.module) needs a login: run `auth login \(key.spelling)`, or set \(key.authentication?.variable ?? "")",
                advice: key.authentication?.advice)
        case .needsKey(let key):
            return Wording(
                "\(key.module) needs a key: set \(key.authentication?.variable ?? ""), or run `auth set \(key.spelling)`",
                advice: [key.authentication?.advice, "`apish --demo` has made-up samples of the built-in modules."]
                    .joinedIfAny(
                        "\n"))
        case .keyLacksSuffix(let variable): return "\(variable) must end in a hyphen and its data centre, as in …-us7"
        case .takesNoKey(let module): return "\(module) takes no key"
        case .noKeyGiven: return "no key was given, so nothing was stored"
        case .noKeyStored(let module): return "no key is stored for `\(module)`"
        case .notConfirmed: return "nothing was sent"
        case .linkIsNoAddress: return "the link to the next page is no http or https address"

        case .rateLimited(let key, let end, let response, let advice):
            let wait = end.map { " until \($0.time), which is \($0.seconds.spokenDuration) away and past --max-wait" }
            let wayToKey: String? = if case .nothing = key.sent { key.advice } else { nil }
            return Wording(
                "\(key.module) is at its rate limit\(wait ?? "")" + Self.quotation(try? response?.json().errorMessage),
                advice: [advice, wayToKey].joinedIfAny("\n"))
        case .rejected(let key, let request, let response, let isRefusal, let words):
            let what = "\(key.module) \(isRefusal ? "refused" : "failed on") \(request.method) \(request.url.path())"
            let reasons = [words ?? response.summary, response.challenge].joinedIfAny("; ")
            return Wording(
                what + (response.status < 300 ? "" : " with \(response.status)") + Self.quotation(reasons),
                advice: response.status == 401 || key.wasHeldBack || (response.status == 403 && key.lacksLogin)
                    ? key.advice : nil)
        case .unreadable(let server, let response, let reason):
            let otherType = response.mediaType.flatMap { $0.contains("json") || response.body.isEmpty ? nil : $0 }
            return Wording(
                "\(server) gave no usable answer: \(response.whyUnreadable(reason))",
                advice: otherType.map { "Its type is \($0.excerpt(80)). --download FILE saves any body." })

        case .noAnswer(let server, let reason, let wasWrite):
            return Wording(
                server.map { "no answer from \($0): \(reason)" } ?? reason,
                advice: wasWrite ? "It was not sent again, since it may have taken effect." : nil)
        case .notRecorded(let description, let demoLines):
            let advice = "The demo answers only the examples in `help`. Start apish without --demo for real answers."
            return Wording(
                description, advice: demoLines.map { ([advice] + $0.map { "  " + $0 }).joined(separator: "\n") })
        }
    }

    private static func quotation(_ words: String?) -> String { words.map { ": " + $0.excerpt(4000) } ?? "" }
}

extension RequestProblem.KeyFacts {
    fileprivate var wasHeldBack: Bool { if case .heldBack = sent { true } else { false } }

    fileprivate var lacksLogin: Bool { if case .nothing = sent { authentication?.oauth != nil } else { false } }

    /// What follows `auth set` or `auth login`.
    fileprivate var spelling: String { module + (profile.map { " --profile " + $0 } ?? "") }

    fileprivate var advice: String? {
        let whereToGet = authentication?.advice ?? ""
        switch sent {
        case .token: return "The token was refused. `auth login \(spelling)` signs in again."
        case .nothing where lacksLogin: return "Run `auth login \(spelling)`. \(whereToGet)"
        case .nothing: return authentication.map { "Set \($0.variable), or run `auth set \(spelling)`. \(whereToGet)" }
        case .variable(let name): return "Check the key in \(name). \(whereToGet)"
        case .stored:
            return
                "Check the key that `auth set \(spelling)` stored, or set \(authentication?.variable ?? ""). \(whereToGet)"
        case .heldBack(let origin):
            return "The server led on to \(origin), another origin, so the key was held back. "
                + "If that is the same API behind a proxy, make it the module's address."
        }
    }
}

extension Response {
    /// The `WWW-Authenticate` header as a reason, if there is one.
    fileprivate var challenge: String? {
        headers["WWW-Authenticate"].flatMap { $0.isEmpty ? nil : "WWW-Authenticate: " + $0 }
    }

    /// A few words on a body that had no message of a known shape.
    fileprivate var summary: String? {
        let start = String(decoding: body.prefix(4096), as: UTF8.self)
        guard isMarkup else { return start.isEmpty ? nil : start.excerpt(200) }
        let title = start.firstMatch(of: /<title>([^<]+)/.ignoresCase()).map {
            " titled \"\(String($0.1).excerpt(80))\""
        }
        return (start.contains("<?xml") ? "XML" : "an HTML page") + (title ?? "")
    }

    fileprivate func whyUnreadable(_ reason: String?) -> String {
        if body.isEmpty { return "the body is empty (status \(status))" }
        if isMarkup { return "it sent \(summary ?? "markup") instead of JSON" }
        if let mediaType, !mediaType.contains("json"), !mediaType.hasPrefix("text/") { return "it is no JSON" }
        return reason ?? "status \(status)"
    }

    private var isMarkup: Bool { body.first { $0 > 0x20 } == UInt8(ascii: "<") }
}
