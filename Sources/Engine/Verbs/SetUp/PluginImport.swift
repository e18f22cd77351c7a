import Checker
import Endpoints
import Essentials
import Failures
import Manifests
import ModuleKit
import OpenAPI
import Platform
import Registry
import Runtime
import Text

extension Verb {
    static let pluginImport: Verb = .init(
        name: "plugin import", summary: "Make a module from an OpenAPI or Swagger description, or a Postman collection",
        notes:
            "It writes a manifest that you can edit, with one command for each operation, and lists what it had to leave out.",
        parameters: [
            .operand("source", .file, "The description: a file or an address, JSON or YAML"),
            Parameter("name", moduleName, "The module's name", traits: .required),
            Parameter("base", baseAddress, "The API's address, in place of the description's own"),
        ], options: ["force", "header"], traits: .changesRoutes,
        examples: ["plugin import https://api.example.com/openapi.json name=coast", "coast list-stations --all"],
        plan: { _, planner in
            planner.suspend()
            return .configure { stage, session, effects in
                let name = stage.operands.required("name")
                let catalog = session.vocabulary.modules
                if let old = catalog.plugins.file(of: name.text) {
                    guard stage.operands.hasFlag("force") else {
                        throw Failure(NameProblem.manifestExists(path: old.path), at: name.span)
                    }
                } else if catalog.isShipped(name.text) || session.vocabulary.verb(named: name.text) != nil {
                    throw Failure(NameProblem.builtInName(name.text), at: name.span)
                }
                let description = try await description(
                    for: stage, through: effects, isInteractive: session.isInteractive)
                let result = try Import(
                    description, name: name.text, base: stage.operands["base"].flatMap { URL(web: $0.text) })
                // In a dry run or the demo, the module lasts only for the session.
                let isKept = (try? effects.require(.writeFile)) != nil && !stage.settings.start.isDemo
                let file = try catalog.plugins.install(result.manifest, named: name.text, writes: isKept)
                catalog.forget(name.text)

                // The manifest stays, so a transcript that imported it again would be refused.
                if isKept { effects.noteLastingChange() }
                report(result, as: try catalog.requireModule(named: name.text, at: nil), in: file, to: stage.notices)
                return .nothing
            }
        })

    private static let moduleName: Parameter.Kind = .init("name") { text, _ in
        guard Manifest.isValidName(text.lowercased()) else {
            throw InvalidArgument(
                "`\(text)` cannot name a module; start with a letter, and use letters, digits, - and _")
        }
        return text.lowercased()
    }

    private static let baseAddress: Parameter.Kind = .init("address") { text, _ in
        guard URL(web: text) != nil else { throw InvalidArgument("base must be an http or https address") }
        return text
    }

    private static func description(for stage: Invocation, through effects: Effects, isInteractive: Bool) async throws
        -> Description
    {
        let source = stage.operands.required("source").text
        var settings = stage.settings
        for use in stage.call.options where use.option.scope == .request {
            try use.apply(to: &settings) { try stage.expander.expand($0) }
        }
        do {
            let address = try URL(web: source) ?? effects.fileToRead(named: source).url.absoluteURL.standardized
            return try await Description(at: address) { url in
                url.isFileURL
                    ? try effects.fileToRead(named: url.path).text(limit: PluginLibrary.sizeLimit)
                    : try await effects.load(url, headers: settings.request.headers) { try $0.text() }
            }
        } catch var dryRun as DryRun {
            stage.notices.note("Dry run: stopped, since the lines after this one may need the description.")
            dryRun.endsScript = !isInteractive
            throw dryRun
        }
    }

    private static func report(_ result: Import, as module: Module, in file: File?, to notices: Notices) {
        if !result.omissions.isEmpty {
            notices.warn(VerbProblem.importLeavesOut)
            for omission in result.omissions { notices.reporter.note("- " + omission) }
        }
        if result.lacksServer {
            notices.warn(
                VerbProblem.importLacksServer(address: module.base, variable: module.variable("URL"))
            )
        }
        let place = file.map { "into " + $0.path } ?? "for this session only"
        var wayIn = "A key goes in \(Manifest.keyVariable(for: module.name)), or in `auth set \(module.name)`."
        if let oauth = module.authentication?.oauth, let provider = oauth.addresses[.token] ?? oauth.addresses[.issuer]
        {
            let needs = oauth.flow == .password ? "username=NAME" : "client_id=ID scopes=…"
            wayIn += "\n`auth login \(module.name) \(needs)` signs in at \(provider.origin)."
        }
        notices.note(
            "Imported \(module.commands.count.counted("command")) \(place).\n`help \(module.name)` starts you off. \(wayIn)"
        )
    }
}
