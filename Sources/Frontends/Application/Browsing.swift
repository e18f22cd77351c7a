import Browser
import Console
import Failures
import Platform
import Rows
import Shell
import Verbs

/// Joins the browser to the shell and the terminal.
struct Browsing {
    let shell: Shell
    let console: any Console
    private let screen: CursesScreen = .init()

    init(shell: Shell, console: any Console) {
        self.shell = shell
        self.console = console
    }

    /// Returns the stages that the user made, as a line. `remember` is given each line that was run meanwhile.
    func run(remembering remember: @escaping (String) -> Void) -> String {
        let shell = shell
        guard let results = Interrupts.wait({ await shell.results }), console.outputTerminal != nil else {
            console.writeError("There are no results to browse on this terminal.\n")
            return ""
        }
        var services = Browser.Services()
        services.preview = { line, rows in Interrupts.wait { await shell.preview(line, over: rows) } }
        services.run = { line in
            remember(line)
            return Interrupts.wait { await shell.runQuietly(line) }
        }
        services.lineFetching = { address in Interrupts.wait { await shell.line(fetching: address) } }
        services.open = { number, rows in Interrupts.wait { await shell.open(row: number, of: rows) } }
        services.copy = copy
        var browser = Browser(results, services: services)
        if !screen.run(&browser, isInterrupted: Interrupts.takeInterruption) {
            console.writeError("The browser does not know the terminal in TERM.\n")
        }
        return browser.stages.joined(separator: " | ")
    }

    private func copy(_ text: String) -> String {
        do {
            try console.write(Array(Clipboard.sequence(for: Array(text.utf8)).utf8))
            return "Sent to the terminal's clipboard."
        } catch {
            return Failure(wrapping: error).message
        }
    }
}
