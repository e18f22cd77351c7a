import Checker
import Failures
import Language
import ModuleKit
import Platform
import Registry
import Rows

/// From a call's words to a request that is ready to be sent.
extension Requester {
    /// Expands and checks a call's words, with `row` for `$.`.
    func prepare(_ call: Call, row: CurrentRow?, warn: (String) -> Void) throws -> PreparedCall {
        guard let (module, command) = call.request else { throw Failure(UsageProblem.notARequest(verb: call.name)) }
        let expander = line.expander
        var settings = line.settings
        for use in call.options where use.option.scope == .request {
            try use.apply(to: &settings) { word in
                use.option.name == "download"
                    ? try expander.expandPath(word, row: row) : try expander.expand(word, row: row)
            }
        }
        let operands = try Operands(call, today: expander.calendar.today) { try expand($0, of: call, row: row) }
        operands.warnings.forEach(warn)
        var options = settings.request
        if let name = options.download, !line.gate.permissions.isDryRun {
            options.download = try line.gate.fileToWrite(named: name).path
        }
        let arguments = try readingFiles(of: operands.arguments, for: command, bodyFile: options.bodyFile)
        let route = try route(to: module, command: command, arguments: arguments, profile: settings.profile)
        return PreparedCall(route: route, arguments: arguments, options: options)
    }

    /// What an expansion may do depends on where its word goes.
    private func expand(_ word: Word, of call: Call, row: CurrentRow?) throws -> String {
        let expander = line.expander
        guard word.keyword == nil, let binding = call.bindings.first(where: { $0.words.first?.span == word.span })
        else {
            return try expander.expand(word, row: row)
        }
        switch binding.form {
        case .json: return try expander.expandJSON(word, row: row)
        case .upload: return try expander.expandPath(word, row: row)
        case .text:
            let isAddress =
                call.form != .declared && !binding.isFree && ["url", "path"].contains(binding.name)
            return isAddress ? try expander.expandAddress(word, row: row) : try expander.expand(word, row: row)
        }
    }

    /// Reads the body's file and a query's, and makes sure that each upload can be read when its time comes.
    private func readingFiles(of typed: Arguments, for command: Command, bodyFile: String?) throws -> Arguments {
        guard bodyFile != nil || !typed.fields.isEmpty else { return typed }
        let gate = line.gate
        let limit = line.settings.maximumBody
        var arguments = typed
        arguments.body = try bodyFile.map {
            $0 == "-" ? try gate.standardInput() : try gate.fileToRead(named: $0).data(limit: limit)
        }
        arguments.fields = try typed.fields.compactMap { name, value in
            guard value.isUpload else { return (name, value) }
            let file = try gate.fileToRead(named: value.text)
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
