import Checker
import Console
import Failures
import Guide
import Language
import LineEditor
import Platform
import Shell
import Text

/// The loop at the terminal.
struct Prompt {
    private static let greeting: String = """
        apish \(Catalog.version). `help` lists everything, Tab completes, Ctrl-D leaves.
        With no key, try: wikipedia search tide pools

        """

    private static let demoGreeting: String = """
        apish \(Catalog.version), on made-up sample data: no network, no keys. Try:
          nyt search congress
          show 3
          gurunavi search 寿司 near=35.6467,139.7101 | sort budget
          github search users tom | take 3 | each github user $.login
        Every example in `help NAME` works here. Tab completes, Ctrl-D leaves.

        """

    private let start: Application.PreparedRun
    private let console: any Console
    private let editor: LineEditor

    init(_ start: Application.PreparedRun, application: Application) {
        self.start = start
        console = application.console
        editor = LineEditor(
            history: HistoryFile(directories: Directories(environment: application.environment)), console: console,
            interruptions: Interrupts.descriptor
        ) { line in
            let completions = Interrupts.wait { await start.shell.completions(before: line) }
            return (
                completions.typed,
                completions.candidates.map { Candidate(insertion: $0.insertion, label: $0.value, summary: $0.summary) }
            )
        }
    }

    func run() -> ExitStatus {
        console.writeError(start.launch.settings.start.isDemo ? Self.demoGreeting : Self.greeting)
        var pending = ""
        while !Interrupts.isEnding {
            let profile = Interrupts.wait { [start] in await start.shell.profile }
            switch editor.read(
                prompt: pending.isEmpty ? (profile.map { "(\($0.singleLine)) " } ?? "") + "apish> " : "   ... ")
            {
            case .end:
                console.writeError("\n")
                return .success
            case .dropped:
                console.writeError("^C\n")
                pending = ""
            case .line(let line):
                let text = exchange(&pending, with: "") + line
                if Script.isContinued(text) {
                    // Joined here, so that history has one line to recall.
                    pending =
                        text.trimmed.hasSuffix("\\")
                        ? String(text[..<(text.lastIndex(of: "\\") ?? text.endIndex)]) : text + " "
                } else if !text.allSatisfy(\.isWhitespace) {
                    editor.remember(Interrupts.wait { [start] in await start.shell.withoutKeys(text) })
                    if let status = Interrupts.wait({ [start] in await start.shell.run(typed: text) }) { return status }
                }
            }
        }
        return .interrupted
    }
}
