import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Platform
import Rows
import Runtime

extension Verb {
    static let open: Verb = .init(
        name: "open", summary: "Open rows' links in the browser",
        notes:
            "It uses $BROWSER, else the system's opener; with neither, it prints the link. Only http and https are opened.",
        parameters: [.rowNumbers], examples: ["nyt search congress | open 3", "open 1-2"],
        action: .reachOut { stage, effects in
            let rows = try await stage.input.all(.anyRows).rows(numbered: stage.operands.values)
            let links = try rows.map { number, row, span in
                guard let link = row.link, link.isWeb else {
                    throw Failure(RowProblem.rowLacks("http or https link", row: number), at: span)
                }
                return link
            }
            return try effects.browse(links, telling: stage.notices)
        })
}

extension Effects {
    /// Opens web addresses with `$BROWSER`, else the system's opener, else gives them as text.
    func browse(_ urls: [URL], telling notices: Notices) throws -> Output {
        try require(.startProgram)
        guard let command = environment.browserCommand else {
            notices.noteAtPrompt("No browser was found, and $BROWSER names none.")
            return .text(.links(urls))
        }
        for url in urls {
            try Task.checkCancellation()
            let status = try run(Program(command, arguments: [url.absoluteString], environment: environment.variables))
                .status
            guard status == 0 else {
                throw Failure(SystemProblem.browserFailed(status: status, address: url.absoluteString))
            }
            notices.noteAtPrompt("Opened " + url.absoluteString)
        }
        return .nothing
    }
}

extension Environment {
    /// A shell command that opens the address in `$1`.
    ///
    /// `BROWSER` is a program's path, or a list of commands with colons between, where `%s` stands for the address.
    var browserCommand: String? {
        if let browser = self["BROWSER"] {
            guard !File(browser).exists else { return #""$BROWSER" "$1""# }
            let commands = browser.split(separator: ":").map { command in
                command.contains("%s") ? String(command.replacing(/["']?%s["']?/, with: #""$1""#)) : command + #" "$1""#
            }
            return commands.joined(separator: " || ")
        }
        #if os(macOS)
            return #"open "$1""#
        #else
            let hasDisplay = self["DISPLAY"] ?? self["WAYLAND_DISPLAY"] != nil
            let opener = (["wslview"] + (hasDisplay ? ["xdg-open"] : [])).first(where: hasProgram)
            return opener.map { $0 + #" "$1" >/dev/null 2>&1"# }
        #endif
    }
}
