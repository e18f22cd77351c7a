import Checker
import Endpoints
import Failures
import JSON
import ModuleKit
import Registry
import Rows
import Text

extension Vocabulary {
    /// A module with more commands than this gets a summary of them instead of a list.
    private static let longestList: Int = 120

    /// Every module, by subject, with its summary or what is wrong with its manifest.
    package var moduleList: [(name: String, subject: String, needsKey: Bool, summary: String)] {
        let all: [(name: String, subject: String, needsKey: Bool, summary: String)] = modules.names.map { name in
            do {
                let module = try modules.module(named: name)
                return (
                    name, module?.subject ?? "Yours", module?.authentication?.isRequired == true, module?.summary ?? ""
                )
            } catch {
                return (name, "Yours", false, "disabled: " + Failure(wrapping: error).message)
            }
        }
        return all.map(\.subject).distinct().flatMap { subject in all.filter { $0.subject == subject } }
    }

    private var summaries: [(label: String, value: String)] {
        moduleList.map { ($0.name, $0.summary + ($0.needsKey ? " [needs a key]" : "")) }
    }

    private var modulesBySubject: String {
        let all = moduleList
        return all.map(\.subject).distinct().map { subject in
            subject + ": "
                + all.filter { $0.subject == subject }.map { $0.name + ($0.needsKey ? "*" : "") }.joined(separator: " ")
        }.joined(separator: "; ")
    }

    /// What people ask help for, with the page that explains it.
    private static let pagesByTheme: [String: String] = [
        "login": "auth", "output": "options", "formats": "to", "in": "where", "matches": "where",
        "operators": "where", "variables": "expansions", "pages": "paging",
    ]

    package func helpPage(_ names: [String], spans: [Span?] = []) throws -> HelpPage {
        guard let first = names.first else { return overview }
        let module = try modules.module(named: first)
        if let module, names.count == 1 { return page(of: module) }
        if module == nil, first.lowercased() == "verbs" { return verbsPage }
        if module == nil, first.lowercased() == "options" { return Self.optionsPage }
        if module == nil, let topic = HelpPage.topics.first(where: { $0.name == first.lowercased() }) {
            return topic.page
        }
        if module == nil, names.count == 1, let page = Self.pagesByTheme[first.lowercased()] {
            return try helpPage([page])
        }
        do {
            switch try target(of: names.enumerated().map { ($1, spans.dropFirst($0).first ?? nil) }).target {
            case .request(let module, let command): return page(of: command, in: module)
            case .verb(let verb): return page(of: verb)
            case .program: return overview
            }
        } catch {
            // `help github search` and `help stripe customer` list the commands that have the word.
            guard let module, names.count == 2,
                module.commands.names.contains(where: { $0.contains(names[1].lowercased()) })
            else { throw error }
            return HelpPage(
                usage: "\(module.name) COMMAND",
                sections: [commandList(of: module) { $0.contains(names[1].lowercased()) }])
        }
    }

    /// It fits a screen of 80 by 24.
    private var overview: HelpPage {
        let verbs = verbGroups.map { group in
            (group.title, group.verbs.map(\.name).filter { !$0.contains(" ") }.joined(separator: " "))
        }
        return HelpPage(
            usage: "apish [OPTIONS] [MODULE COMMAND … | -c LINES | -f FILE]",
            sections: [
                HelpPage.Section(
                    title: "Modules make rows (* needs a key), and verbs work on them, after | or below",
                    items: [("Modules", modulesBySubject)] + verbs)
            ],
            examples: ["wikipedia search tide pools", "github search users tom | take 3 | each github user $.login"],
            closing: "`help NAME` explains a module, a verb, or one of: verbs options "
                + HelpPage.topics.map(\.name).joined(separator: " "))
    }

    private var verbsPage: HelpPage {
        HelpPage(
            usage: "Modules and verbs",
            paragraphs: [
                "A request makes numbered results, and verbs work on them: alone on a line, or after |. name=value goes to the API, and --option to apish. $3.login is a field of row 3, "
                    + "and `| !COMMAND` hands the rows to a program."
            ],
            sections: [HelpPage.Section(title: "Modules", items: summaries)]
                + verbGroups.map {
                    HelpPage.Section(title: $0.title, items: $0.verbs.map { ($0.shortUsage, $0.summary) })
                })
    }

    private static var optionsPage: HelpPage {
        func section(_ title: String, _ scope: Option.Scope) -> HelpPage.Section {
            HelpPage.Section(title: title, items: Option.all.filter { $0.scope == scope }.map(\.helpItem))
        }
        return HelpPage(
            usage: "Options",
            paragraphs: ["Options may stand anywhere among the arguments. After --, every word is a plain word."],
            sections: [
                section("For a line, or with `set` for the session", .line), section("Beside one request", .request),
                section("When apish starts", .start),
                HelpPage.Section(title: "Exit status", items: ExitStatus.meanings.map { ("\($0.code)", $1) }),
            ])
    }

    private func page(of module: Module) -> HelpPage {
        let key = module.authentication.map { authentication in
            authentication.variables.joined(separator: ", then ") + (authentication.isRequired ? ". " : " (optional). ")
                + (authentication.advice ?? "")
        }
        let rates = module.pace.buckets.map { bucket in
            let plain = bucket.rates.map(\.description)
            let keyed = bucket.ratesWithKey.map(\.description)
            return (module.pace.buckets.count > 1 ? bucket.name + ": " : "") + (plain.joinedIfAny(", ") ?? "free")
                + (plain == keyed ? "" : "; with a key " + keyed.joined(separator: ", "))
        }
        let facts: [(String, String?)] = [
            ("Address", "\(module.base), or \(module.variable("URL"))"),
            ("Key", key?.trimmed),
            ("Pace", rates.joinedIfAny(". ")),
            (
                "Cache",
                module.cacheLifetime > 0 ? module.cacheLifetime.spokenDuration + ", unless the API says otherwise" : nil
            ),
        ]
        let isLong = module.commands.count > Self.longestList
        return HelpPage(
            usage: "\(module.name) COMMAND", paragraphs: [module.summary, module.notes ?? ""],
            sections: (isLong ? [] : [commandList(of: module) { _ in true }])
                + [
                    HelpPage.Section(
                        title: "Service", items: facts.compactMap { label, value in value.map { (label, $0) } })
                ],
            closing: (isLong
                ? "It has \(module.commands.count) commands. `help \(module.name) WORD` lists those with a word in "
                    + "their name, and `commands \(module.name)` all. "
                : "")
                + "`help \(module.name) COMMAND` explains one.")
    }

    private func commandList(of module: Module, where isListed: (String) -> Bool) -> HelpPage.Section {
        let commands = module.commands.indices.filter { isListed(module.commands.names[$0]) }.map {
            module.commands[$0]
        }
        return HelpPage.Section(
            title: "Commands",
            items: commands.map {
                ($0.parameters.filter { $0.position != .named }.usage(of: $0.name, isShort: true), $0.summary)
            })
    }

    private func page(of command: Command, in module: Module) -> HelpPage {
        var facts = [(label: "Request", value: "\(command.route.method) \(command.route.path)")]
        if !command.columns.isEmpty {
            facts.append(("Columns", command.columns.map(\.description).joined(separator: " ")))
        }
        if !command.fields.isEmpty {
            facts.append(("Fields", command.fields.map(\.description).joined(separator: " ")))
        }
        if let paging = command.paging {
            let reach = (paging.cap ?? paging.mostSkipped).map { ", to about row \($0.grouped)" }
            facts.append(("Pages", "`next`, --all and --limit N" + (reach ?? "")))
        }
        if !command.route.method.isRead { facts.append(("Body", "--body FILE sends a whole one")) }
        return HelpPage(
            usage: command.parameters.usage(of: "\(module.name) \(command.name)"),
            paragraphs: [command.summary, command.notes ?? ""],
            sections: [
                HelpPage.Section(title: "Parameters", items: command.parameters.map(\.helpItem)),
                HelpPage.Section(title: "Details", items: facts),
            ],
            examples: command.examples)
    }

    private func page(of verb: Signature) -> HelpPage {
        let parameters =
            verb.traits.contains(.expandsItself)
            ? [] : verb.parameters.map { (label: $0.placeholder, value: $0.summary) }
        let options = Option.all.filter { verb.options.contains($0.name) }.map(\.helpItem)
        let kin = verbs.filter { $0.name.hasPrefix(verb.name + " ") }.map {
            (label: $0.shortUsage, value: $0.summary)
        }
        return HelpPage(
            usage: verb.fullUsage, paragraphs: [verb.summary, verb.notes ?? ""],
            sections: [
                HelpPage.Section(title: "Parameters", items: parameters + options),
                HelpPage.Section(title: "See also", items: kin),
            ],
            examples: verb.examples)
    }
}
