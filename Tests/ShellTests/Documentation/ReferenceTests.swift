import Foundation
import JSON
import ModuleKit
import Platform
import Runtime
import Support
import Testing
import Verbs

@testable import Manifests
@testable import Shell

@Suite struct ReferenceTests {
    private let docs = File(projectRoot) / "docs"

    @Test func theGeneratedPagesAreCurrent() async throws {
        let pages = try await Reference(shell: World().prompt().shell).pages()
        for (name, text) in pages {
            if ProcessInfo.processInfo.environment["APISH_WRITE_DOCS"] != nil {
                try (docs / name).replace { $0.write(text) }
            }
            let isCurrent = (try? (docs / name).text()) == text
            #expect(isCurrent, "docs/\(name) is stale; run `make docs`")
        }
        #expect((docs / "reference").children.allSatisfy { pages["reference/" + $0.name] != nil })
    }

    @Test func theSchemaHasTheKeysThatTheReaderTakes() throws {
        let schema = try JSON(parsing: (docs / "manifest.schema.json").text())
        func keys(_ name: String) -> Set<String> { Set(schema["$defs"][name]["properties"].members.map(\.key)) }
        #expect(Set(schema["properties"].members.map(\.key)) == Set(Manifest.keys + ["$schema"]))
        #expect(keys("command") == Set(CommandDefinition.keys))
        #expect(keys("parameter") == Set(ParameterDefinition.keys))
        #expect(keys("paging") == Set(PagingDefinition.keys))
        #expect(keys("card") == Set(RowView.cardKeys))
        for page in ["manifest", "config"] {
            #expect(try !(docs / "reference/\(page).md").text().contains("|  |"), "a setting has no description")
        }
    }

    @Test func declarationsAreWholeAndDoNotClash() async throws {
        let modules = await (try World().prompt()).shell.modules
        #expect(modules.count == 18)
        let verbs = Verb.groups.flatMap(\.verbs).map(\.signature)
        #expect(Set(modules.map(\.name) + verbs.map(\.name)).count == modules.count + verbs.count)
        #expect(verbs.allSatisfy { !$0.examples.isEmpty && !$0.summary.hasSuffix(".") })
        for command in modules.flatMap(\.commands) {
            #expect(!command.examples.isEmpty && !command.summary.hasSuffix("."), "\(command.name)")
            #expect(
                Set(command.parameters.map { $0.name.lowercased() }).count == command.parameters.count,
                "\(command.name)")
            #expect(command.parameters.allSatisfy { !$0.summary.isEmpty }, "\(command.name)")
        }
    }
}
