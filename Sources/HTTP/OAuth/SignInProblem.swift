import Failures
import ModuleKit

/// What can go wrong with signing in, and with profiles.
package enum SignInProblem: Problem {
    case unknownProfile(String, file: String, known: [String])
    case notOffered(module: String)
    /// The `oauth` block lacks this key.
    case lacksSetting(String)
    case lacksClient(variable: String)
    case insecureAddress(String)
    case redirectIsNotLoopback(String)
    case cannotListen(address: String, reason: String)
    case noProviderInReplay
    /// The provider's own error code and words.
    case refused(host: String, code: String, words: String?)
    case providerFailed(host: String, status: Int)
    case noUsableAnswer(host: String, reason: String)
    case timedOut
    /// The grant has run out or was withdrawn. The text is what follows `auth login`.
    case signedOut(String)

    package var status: ExitStatus {
        switch self {
        case .refused, .timedOut: .refused
        case .providerFailed: .apiFailed
        case .noUsableAnswer: .noAnswer
        case .cannotListen: .failure
        default: .mistake
        }
    }

    package var wording: Wording {
        switch self {
        case .unknownProfile(let name, let file, let known):
            Wording("there is no profile `\(name)` in \(file)", advice: known.joinedIfAny(", ").map { "It has \($0)." })
        case .notOffered(let module):
            Wording(
                "\(module) has no `oauth` block in its manifest or in config.yaml",
                advice: "`auth set \(module)` stores a key.")
        case .lacksSetting(let key): "signing in this way needs `\(key)` in the `oauth` block"
        case .lacksClient(let variable): "signing in needs a client: give client_id=, or set \(variable)"
        case .insecureAddress(let address): "secrets go only to an https address or to this machine, not to \(address)"
        case .redirectIsNotLoopback(let address):
            "redirect_url must be an http address on 127.0.0.1 or localhost, not \(address)"
        case .cannotListen(let address, let reason): "cannot listen on \(address): \(reason)"
        case .noProviderInReplay: "a replay and the demo need no login, and cannot make one"
        case .refused(let host, let code, let words):
            "\(host) refused the sign-in: \([words?.excerpt(400), "(\(code.excerpt(80)))"].joinedIfAny(" ") ?? "")"
        case .providerFailed(let host, let status): "\(host) failed to give a token, with \(status)"
        case .noUsableAnswer(let host, let reason): "no usable answer from \(host) on signing in: \(reason)"
        case .timedOut: "the sign-in was not approved in time"
        case .signedOut(let spelling): "the sign-in has ended; run `auth login \(spelling)`"
        }
    }

    /// The provider's code, if it refused.
    package var code: String? { if case .refused(_, let code, _) = self { code } else { nil } }
}
