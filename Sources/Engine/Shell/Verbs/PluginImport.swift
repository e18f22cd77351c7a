import Endpoints
import Essentials
import Manifests
import ModuleKit
import Networking
import OpenAPI
import Platform
import Text

extension Verb {
    static let pluginImport: Verb = .init(
        name: "plugin import", summary: "Make a module from a Swagger 2.0 or OpenAPI 3 description",
        notes:
            "It writes a manifest that you can edit, with one command for each operation, "
            + "and lists what it had to leave out.",
        parameters: [
            .operand("source", .file, "The description: a file or an address, JSON or YAML"),
            Parameter("name", moduleName, "The module's name", traits: .required),
            Parameter("base", .text, "The API's address, in place of the description's own"),
        ], options: ["force"], traits: .changesRoutes,
        examples: ["plugin import https://api.example.com/openapi.json name=tides", "tides list-stations --all"],
        check: { _, check in check.suspend() },
        action: .run { operands, context in
            let name = operands.required("name")
            let registry = context.session.registry
            guard !registry.isBuiltIn(name.text) || registry.plugins.file(of: name.text) != nil else {
                throw Failure.mistake("`\(name.text)` is a built-in name", at: name.span)
            }
            if let old = registry.plugins.file(of: name.text),
                !operands.call.options.contains(where: { $0.option.name == "force" })
            {
                throw Failure.mistake("\(old.path) is there already; add --force to replace it", at: name.span)
            }
            let base = try operands["base"].map { base in
                guard let url = URL(web: base.text) else {
                    throw Failure.mistake("base must be an http or https address", at: base.span)
                }
                return url
            }
            let result = try Import(
                await context.description(at: operands.required("source")), name: name.text, base: base)
            try context.adopt(result, named: name.text)
        })

    private static let moduleName: Parameter.Kind = .init("name") { text, _ in
        guard Manifest.isValidName(text.lowercased()) else {
            throw InvalidArgument(
                "`\(text)` cannot name a module; start with a letter, and use letters, digits, - and _")
        }
        return text.lowercased()
    }
}

extension Context {
    fileprivate func description(at source: Operand) async throws -> Description {
        let web = URL(web: source.text)
        let fetcher = makeFetcher()
        if let web, settings.isDryRun {
            var request = Request(url: web)
            request.extractInlineCredentials()
            try printDryRun(of: [(request, nil)])
            reporter.note("Dry run: stopped, since the lines after this one may need the description.")
            throw session.isInteractive ? Stop.unsent : Stop.exit(.success)
        }
        return try await Description(at: web ?? file(source).url.absoluteURL.standardized) { url in
            url.isFileURL
                ? try File(url.path).text(limit: PluginLibrary.sizeLimit)
                : try await fetcher.load(url) { try $0.text() }
        }
    }

    /// In a dry run or the demo, the module lasts only for the session.
    fileprivate func adopt(_ result: Import, named name: String) throws {
        let plugins = session.registry.plugins
        let file = try plugins.install(result.manifest, named: name, writes: !settings.isDryRun && !settings.isDemo)
        session.registry.forget(name)
        changedNames = true
        // The manifest stays, so a transcript that imported it again would be refused.
        trace.writes = file != nil
        let module = try session.registry.requireModule(named: name, at: nil)
        if !result.omissions.isEmpty {
            reporter.warn("the manifest leaves out:")
            for omission in result.omissions { reporter.note("- " + omission) }
        }
        if result.lacksServer {
            reporter.warn(
                "the description names no whole address, so the address is \(module.base); give base=URL, "
                    + "or set \(module.variable("URL"))"
            )
        }
        reporter.note(
            "Imported \(module.commands.count.counted("command")) "
                + "\(file.map { "into " + $0.path } ?? "for this session only").\n"
                + "`help \(name)` starts you off. A key goes in \(Manifest.keyVariable(for: name)), "
                + "or in `auth set \(name)`."
        )
    }
}
