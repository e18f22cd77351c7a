import Application
import Foundation
import Guide
import JSON
import ModuleKit
import Platform
import Runtime
import Support
import Verbs

@testable import Shell

/// The reference pages and the man page, made from the declarations.
struct Reference {
    private static let notice = "Generated from the declarations by `make docs`; do not edit."

    let shell: Shell

    /// By path below `docs`.
    func pages() async throws -> [String: String] {
        var verbs: [HelpPage] = []
        for verb in Verb.groups.flatMap(\.verbs).map(\.signature) {
            verbs.append(try await shell.helpPage(verb.name.split(separator: " ").map(String.init)))
        }
        let overview = try await shell.helpPage(["verbs"])
        let options = try await shell.helpPage(["options"])
        var pages = [
            "reference/verbs.md": Self.markdown("Verbs", verbs),
            "reference/options.md": Self.markdown("Options", first: options, []),
            "reference/manifest.md": try Self.settingsPage(
                "Manifests", of: "manifest",
                [
                    ("The module", "properties"), ("`auth`", "properties.auth.properties"),
                    ("`oauth`", "$defs.oauth.properties"),
                    ("A command", "$defs.command.properties"), ("A parameter", "$defs.parameter.properties"),
                    ("`card`", "$defs.card.properties"), ("`paging`", "$defs.paging.properties"),
                ]),
            "reference/config.md": try Self.settingsPage(
                "config.yaml", of: "config", [("Under a module", "$defs.module.properties")]),
            "apish.1": Self.man(overview: overview, options: options, verbs: verbs),
        ]
        for module in await shell.modules {
            var commands: [HelpPage] = []
            for name in module.commands.names {
                commands.append(try await shell.helpPage([module.name] + name.split(separator: " ").map(String.init)))
            }
            pages["reference/\(module.name).md"] = Self.markdown(
                module.name, first: try await shell.helpPage([module.name]), commands)
        }
        return pages
    }

    /// A table for each part of a schema, whose descriptions an editor shows too.
    private static func settingsPage(_ title: String, of name: String, _ parts: [(heading: String, path: JSONPath)])
        throws -> String
    {
        let schema = try JSON(parsing: (File(projectRoot) / "docs/\(name).schema.json").text())
        let tables = parts.map { heading, path in
            let rows = schema[path: path].members.filter { $0.key != "$schema" }.map { name, setting in
                let choices = setting["enum"].texts.map { "`\($0)`" }.joined(separator: ", ")
                return
                    "| `\(name)` | \(setting["description"].text ?? "")\(choices.isEmpty ? "" : ". One of " + choices) |\n"
            }
            return "## \(heading)\n\n| Setting | Holds |\n| --- | --- |\n" + rows.joined()
        }
        let start = "# \(title)\n\n<!-- Generated from \(name).schema.json by `make docs`; do not edit. -->\n"
        return ([start] + tables).joined(separator: "\n")
    }

    private static func markdown(_ title: String, first: HelpPage? = nil, _ pages: [HelpPage]) -> String {
        func escaped(_ text: String) -> String {
            // Only what is outside backticks could be taken for markup.
            text.components(separatedBy: "`").enumerated().map { position, part in
                position.isMultiple(of: 2)
                    ? ["*", "<", "[", "$"].reduce(part) { $0.replacing($1, with: "\\" + $1) } : part
            }.joined(separator: "`").replacing("|", with: "\\|")
        }
        func blocks(_ page: HelpPage) -> [String] {
            let tables = page.sections.filter { !$0.items.isEmpty }.map { section in
                (["| \(section.title) | |", "| --- | --- |"]
                    + section.items.map { "| \(escaped("`\($0.label)`")) | \(escaped($0.value)) |" })
                    .joined(separator: "\n")
            }
            let examples = page.examples.isEmpty ? [] : ["```apish\n\(page.examples.joined(separator: "\n"))\n```"]
            return page.paragraphs.filter { !$0.isEmpty }.map { escaped($0.hasSuffix(".") ? $0 : $0 + ".") } + tables
                + examples
        }
        let all =
            ["# \(title)", "<!-- \(notice) -->"] + (first.map(blocks) ?? [])
            + pages.flatMap { ["## `\($0.usage)`"] + blocks($0) }
        return all.joined(separator: "\n\n") + "\n"
    }

    private static func man(overview: HelpPage, options: HelpPage, verbs: [HelpPage]) -> String {
        func escaped(_ text: String) -> String {
            "\\&"
                + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("…", with: "...").replacing(
                    "'", with: "\\(aq"
                )
                .replacing("`", with: "\"")
        }
        func list(_ items: [(label: String, value: String)]) -> [String] {
            items.flatMap { [".TP", "\\fB\(escaped($0.label))\\fR", escaped($0.value)] }
        }
        var lines = [
            ".\\\" \(notice)", ".TH APISH 1 \"\" \"apish \(Catalog.version)\"", ".SH NAME",
            "apish \\- a scriptable shell for public web APIs",
        ]
        lines += [".SH SYNOPSIS", escaped(overview.usage), ".SH DESCRIPTION"] + overview.paragraphs.map(escaped)
        lines +=
            [".SH MODULES", escaped("`apish help MODULE` lists a module's commands.")]
            + list(overview.sections[0].items)
        lines +=
            [".SH VERBS"]
            + list(
                verbs.map {
                    ($0.usage, ($0.paragraphs[0] + ". " + $0.paragraphs[1]).trimmingCharacters(in: .whitespaces))
                })
        lines += [".SH OPTIONS"] + options.sections.flatMap { [".SS " + escaped($0.title)] + list($0.items) }
        lines += [
            ".SH FILES",
            escaped(
                "Manifests, keys, history and the cache are in apish/ under XDG_CONFIG_HOME, XDG_DATA_HOME, XDG_STATE_HOME and XDG_CACHE_HOME."
            ),
        ]
        lines +=
            [".SH EXAMPLES", ".nf", "apish \\-\\-demo"] + overview.examples.map { escaped("apish -c '\($0)'") } + [
                ".fi"
            ]
        return lines.joined(separator: "\n") + "\n"
    }
}

extension Shell {
    func helpPage(_ names: [String]) throws -> HelpPage { try session.vocabulary.helpPage(names) }

    /// The modules that the program ships.
    var modules: [Module] { session.vocabulary.modules.working }
}
