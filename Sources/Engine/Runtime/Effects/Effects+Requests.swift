import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Networking
import OAuth
import Registry

/// Requests that are no command's.
extension Effects {
    /// Loads a picture or a description. No module's key goes with it.
    package func load<Value>(_ url: URL, headers: Headers = [:], parse: @escaping @Sendable (Response) throws -> Value)
        async throws -> Value
    {
        var request = Request(url: url, headers: ["User-Agent": "apish/\(host.version)"])
        request.headers.merge(headers)
        request.extractInlineCredentials()
        if permissions.isDryRun { throw DryRun(lines: [dryRunLine(for: request, of: nil)]) }
        return try await fetcher.load(Endpoint(request, parse: parse), for: nil).value
    }

    /// The way to an account's provider of tokens.
    package func wireToProvider(of account: Account) throws -> any Transport {
        try require(.sendWrite)
        try require(.writeFile)
        var limits = TransferLimits()
        limits.timeout = settings.timeout
        limits.connection = fetcher.connection(for: account)
        guard let wire = host.network.wire(forProviderOf: limits) else {
            throw Failure(SignInProblem.noProviderInReplay)
        }
        return wire
    }

    /// What a dry run prints in the place of sending a request.
    func dryRunLine(for request: Request, of call: PreparedCall?) -> String {
        let reveals =
            settings.showsSecrets && call?.route.signIn == nil
            && request.credentials.allSatisfy { !$0.secret.value.isEmpty }
        let shown = reveals ? request.authorized() : request
        guard settings.printsCurl || !settings.printsURL else { return shown.printableURL }
        let bodyFile = request.body == call?.arguments.body ? call?.options.bodyFile : nil
        return shown.curlCommand(
            hidingBodySecrets: !settings.showsSecrets, bodyFile: bodyFile == "-" ? nil : bodyFile,
            savingTo: call?.options.download,
            connection: fetcher.connection(for: call?.route.account))
    }
}

/// Ends a stage in a dry run, with the requests that it would have sent.
package struct DryRun: Error {
    let lines: [String]
    /// Whether the lines below cannot even be checked without the answer.
    package var endsScript: Bool = false
}
