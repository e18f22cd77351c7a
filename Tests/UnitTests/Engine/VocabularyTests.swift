import Checker
import GitHub
import Language
import Manifests
import Platform
import Registry
import Runtime
import Testing
import Verbs

@Suite struct VocabularyTests {
    @Test func theVerbsAreMadeOnceAndOnlyForALineThatUsesOne() throws {
        var timesMade = 0
        func makeVerbs() -> [Vocabulary.VerbGroup] {
            timesMade += 1
            return Verb.groups.map { ($0.title, $0.verbs.map(\.signature)) }
        }
        let plugins = PluginLibrary(
            directories: Environment(["HOME": "/nonexistent"]).directories, extraFolders: [], bundled: [:],
            programVersion: "0")
        let vocabulary = Vocabulary(
            modules: ModuleCatalog(builtIn: [GitHub.module], plugins: plugins), verbGroups: makeVerbs())

        let request = try Call.calls(of: Line(arguments: ["github", "user", "a"]), vocabulary: vocabulary)
        #expect(request.map(\.name) == ["github user"])
        #expect(timesMade == 0)

        let verb = try Call.calls(of: Line(arguments: ["take", "1"]), vocabulary: vocabulary)
        #expect(verb.map(\.name) == ["take"])
        #expect(vocabulary.firstWords.contains("sort"))
        #expect(timesMade == 1)
    }
}
