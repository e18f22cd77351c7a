import Endpoints
import ModuleKit
import Networking
import OAuth

/// A command with its module's address, key and limits as they are now.
package final class Route: Sendable {
    /// What to do about a module's key.
    package enum KeyNeed {
        /// A missing key is an error, if the module needs one.
        case required
        /// For a dry run: the variable stands in for a missing key.
        case optional
        /// For a check or a replay, which look for no key.
        case placeholder
    }

    /// `nil` for a request to any address, such as `get`.
    package let account: Account?
    /// The profile of the line, whether or not it names the module.
    package let chosenProfile: String?
    package let command: Command
    package let service: Service
    package let pacing: Pacing
    package let keySource: KeySource
    /// `github repos`, or `get`.
    package let name: String
    package let module: Module?

    /// Where the key comes from.
    package enum KeySource: Sendable {
        case none, variable, store
        case signIn(SignIn)
    }

    init(
        account: Account?, chosenProfile: String?, command: Command, service: Service, pacing: Pacing,
        keySource: KeySource
    ) {
        self.account = account
        self.chosenProfile = chosenProfile
        self.command = command
        self.service = service
        self.pacing = pacing
        self.keySource = keySource
        module = account?.module
        name = account.map { "\($0.module.name) \(command.name)" } ?? command.name
    }

    package var signIn: SignIn? { if case .signIn(let signIn) = keySource { signIn } else { nil } }

}
