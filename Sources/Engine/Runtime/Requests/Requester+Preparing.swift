import Checker
import Endpoints
import Essentials
import Failures
import Language
import ModuleKit
import Networking
import Platform
import Registry
import Rows
import Values

/// From a call's words to a request that is ready to be sent.
extension Requester {
    /// Expands and checks a call's words, with `row` for `$.`, unless the plan has their values already.
    func prepare(_ call: Call, operands planned: Operands?, row: CurrentRow?) throws -> PreparedCall {
        guard let (module, command) = call.request else { throw Failure(UsageProblem.notARequest(verb: call.name)) }
        var settings = settings
        for use in call.options where use.option.scope == .request {
            try use.apply(to: &settings) { word in
                use.option.kind.shape == .file
                    ? try expander.expandPath(word, row: row) : try expander.expand(word, row: row)
            }
        }
        let operands =
            try planned
            ?? Operands(call, today: expander.calendar.today) { try expander.expand($0, of: call, row: row) }
        operands.warnings.forEach(notices.warn)
        var options = settings.request
        options.encoding = settings.encoding
        if let name = options.download, !effects.permissions.changesNothing {
            options.download = try effects.fileToWrite(named: name).path
        }
        let arguments = try readingFiles(of: operands.arguments, for: command, bodyFile: options.bodyFile)
        let route = try route(to: module, command: command, arguments: arguments, profile: settings.profile)
        return PreparedCall(route: route, arguments: arguments, options: options)
    }

    /// Reads the body's file and a query's, and makes sure that each upload can be read when its time comes.
    private func readingFiles(of typed: Arguments, for command: Command, bodyFile: String?) throws -> Arguments {
        guard bodyFile != nil || !typed.fields.isEmpty else { return typed }
        let limit = settings.maximumBody
        var arguments = typed
        arguments.body = try bodyFile.map {
            $0 == "-" ? try effects.standardInput() : try effects.fileToRead(named: $0).data(limit: limit)
        }
        arguments.fields = try typed.fields.compactMap { name, value in
            guard value.isUpload else { return (name, value) }
            let file = try effects.fileToRead(named: value.text)
            if command.form == .graphQL, name == "query" {
                arguments[name] = try file.text(limit: limit)
                return nil
            }
            guard !file.isFolder else { throw InvalidArgument("`\(value.text)` is a folder, not a file") }
            _ = try FileReader(file)
            return (name, Parameter.Value(file.path, meaning: .upload))
        }
        return arguments
    }
}

extension Request {
    /// In apish's own spelling, with a variable for each key.
    var asLine: String {
        let shown = withBodySecretsHidden().request
        let type = headers["Content-Type"] ?? ""
        let text = shown.bodyText() ?? ""
        let isForm = type.hasPrefix("application/x-www-form-urlencoded")
        let fields =
            isForm ? Query(encoded: text).items.map { $0.name + "=" + ($0.value ?? "").asWord } + ["--form"] : []
        let body =
            text.isEmpty
            ? []
            : isForm
                ? fields
                : parts.isEmpty
                    ? [type.contains("json") ? "--json " + text.asWord : "--body FILE"]
                    : text.split(separator: "\n").map(String.init)
        let typed = printableHeaders.fields.filter {
            !["user-agent", "accept", "content-type"].contains($0.name.lowercased())
        }.map { "-H " + "\($0.name): \($0.value)".asWord }
        return (["\(method)".lowercased(), printableURL.asWord] + body + typed).joined(separator: " ").excerpt(400)
    }
}
