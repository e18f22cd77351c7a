import Checker
import Failures
import GitHub
import Language
import Manifests
import Platform
import Registry
import Rows
import Runtime
import Testing
import Verbs

/// The checker has no session, and so neither have its tests.
@Suite struct ScriptCheckTests {
    private func problems(in script: String) -> [any Problem] { findings(in: script).mistakes.map(\.failure.problem) }

    private func findings(in script: String) -> ScriptCheck.Findings {
        let environment = Environment(["HOME": "/nonexistent"])
        let plugins = PluginLibrary(
            directories: environment.directories, extraFolders: [], bundled: [:], programVersion: "0")
        let vocabulary = Vocabulary(
            modules: ModuleCatalog(builtIn: [GitHub.module], plugins: plugins),
            verbGroups: Verb.groups.map { ($0.title, $0.verbs.map(\.signature)) })
        let surroundings = ScriptCheck.Surroundings(
            vocabulary: vocabulary,
            router: Router(
                environment: environment, accounts: Accounts(environment: environment) { [] }, programVersion: "0"),
            settings: Settings(),
            calendar: LocalCalendar(zone: .utc) { .current }, variables: ["given": ""]
        ) { $0 == "other.txt" ? "let sourced = 1" : nil }
        return ScriptCheck.run(on: vocabulary.script(script), from: .prompt, in: surroundings)
    }

    @Test func aGoodScriptHasNoMistakes() {
        #expect(
            problems(in: "source other.txt\ngithub repos $given --all | keep r | echo $sourced $r.1.name $today")
                .isEmpty)
    }

    @Test(arguments: [
        ("githb user a", #"unknownFirstWord("githb")"#),
        ("github user a srot=x", #"unknownParameter("srot", of: "github user")"#),
        ("echo $nope", #"unknownVariable("nope")"#), ("github repos a sort=name sort=name", #"givenTwice("sort")"#),
        ("take 1 --all", #"optionNeedsRequest("--all", not: "take")"#), ("github user ..", #"badPathPart("..")"#),
        ("where a = 1 b", #"extraValue(verb: "where")"#),
    ])
    func aMistakeHoldsItsFacts(line: String, facts: String) {
        #expect(problems(in: line).map { "\($0)" } == [facts])
    }

    @Test func onlyTheScriptsOwnLinesAreKeptForTheRun() {
        #expect(findings(in: "echo a\n\nsource other.txt\necho b").lines?.map(\.number) == [1, 3, 4])
    }

    @Test(arguments: [
        "source later.txt\necho a", "plugin remove shop\necho a", String(repeating: "echo a\n", count: 2001),
    ])
    func aScriptThatIsLongOrMayChangeTheNamesIsParsedAgain(script: String) {
        #expect(findings(in: script).mistakes.isEmpty)
        #expect(findings(in: script).lines == nil)
    }
}
