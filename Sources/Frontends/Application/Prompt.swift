import Browser
import Checker
import Console
import Essentials
import Failures
import Guide
import Language
import LineEditor
import Platform
import Rendering
import Rows
import Runtime
import Shell
import Text

/// The loop at the terminal.
struct Prompt {
    private static let greeting: String = """
        apish \(Catalog.version). These need no key:
          wikipedia search tide pools
          hackernews search swift | browse
          github repos apple | chart language
        `help` shows the rest. Tab completes, Ctrl-O browses the results, Ctrl-D leaves.

        """

    private static let demoGreeting: String = """
        apish \(Catalog.version), on made-up sample data: no network, no keys. Try:
          nyt search congress
          gurunavi search 寿司 near=35.6467,139.7101 | browse
          github repos mira-example | chart language
        Every example in `help NAME` works here. Tab completes, Ctrl-D leaves.

        """

    private let start: Application.PreparedRun
    private let console: any Console
    private let editor: LineEditor
    private let browsing: Browsing

    init(_ start: Application.PreparedRun, application: Application) {
        self.start = start
        console = application.console
        browsing = Browsing(shell: start.shell, console: console)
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
        let style = Style(
            on: console.errorTerminal, color: start.launch.settings.start.color, environment: start.host.environment)
        if style.hasColor {
            editor.color = { line in style.coloring(line, by: Interrupts.ask { await start.shell.highlights(in: line) })
            }
        }
    }

    func run() -> ExitStatus {
        console.writeError(start.launch.settings.start.isDemo ? Self.demoGreeting : Self.greeting)
        var pending = ""
        var draft = ""
        while !Interrupts.isEnding {
            switch editor.read(
                prompt: pending.isEmpty ? promptText : "   ... ", startingWith: exchange(&draft, with: ""))
            {
            case .end:
                console.writeError("\n")
                return .success
            case .dropped:
                console.writeError("^C\n")
                pending = ""
            case .browse(let typed):
                draft = [browse(), typed].filter { !$0.isEmpty }.joined(separator: " | ")
            case .edit(let typed):
                draft = edited(typed)
            case .line(let line):
                let text = exchange(&pending, with: "") + line
                if Script.isContinued(text) {
                    // Joined here, so that history has one line to recall.
                    pending =
                        text.trimmed.hasSuffix("\\")
                        ? String(text[..<(text.lastIndex(of: "\\") ?? text.endIndex)]) : text + " "
                } else if !text.allSatisfy(\.isWhitespace) {
                    if let status = run(text) { return status }
                    if Interrupts.wait({ [start] in await start.shell.takeWishToBrowse() }) { draft = browse() }
                }
            }
        }
        return .interrupted
    }

    private var promptText: String {
        let (count, profile) = Interrupts.wait { [start] in (await start.shell.rowCount, await start.shell.profile) }
        return (count.map { "[\($0.grouped)] " } ?? "") + (profile.map { "(\($0.singleLine)) " } ?? "") + "apish> "
    }

    private func run(_ typed: String) -> ExitStatus? {
        let text = Interrupts.wait { [start] in await start.shell.corrected(typed) }
        remember(text)
        return Interrupts.wait { [start] in await start.shell.run(typed: text) }
    }

    private func remember(_ line: String) {
        editor.remember(Interrupts.wait { [start] in await start.shell.withoutKeys(line) })
    }

    private func browse() -> String { browsing.run(remembering: remember) }

    /// The line after the user's editor has had it, in a file that only they can read.
    private func edited(_ line: String) -> String {
        let environment = start.host.environment
        let file = File(environment["TMPDIR"] ?? "/tmp") / "apish-\(UUID().uuidString).txt"
        defer { try? file.remove() }
        do {
            try file.replace(isPrivate: true) { try $0.line(line) }
            let command = (environment["VISUAL"] ?? environment["EDITOR"] ?? "vi") + #" "$1""#
            let status = try console.run(Program(command, arguments: [file.path], environment: environment.variables))
                .status
            return status == 0 ? try file.text().trimmed : line
        } catch {
            console.writeError(Failure(wrapping: error).message + "\n")
            return line
        }
    }
}
