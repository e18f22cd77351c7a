import Essentials
import Platform
import Rendering

extension Context {
    /// Ends a stage that would write a file or start a program.
    func refuseInDryRun() throws {
        if settings.isDryRun { throw Stop.unsent }
    }

    /// `| !COMMAND`. With no results, the program keeps apish's own input.
    func pipe(to command: String) throws {
        try refuseInDryRun()
        let input = try workspace.results.map { _ in
            try Sink.collect { try printer.write(results(), as: .json, to: $0) }
        }
        let status = try host.console.run(Program(command, input: input, environment: host.environment))
        switch status {
        case 0: return
        case 128 + SIGINT: throw CancellationError()
        case 128 + SIGPIPE: throw Stop.exit(.success)
        default: throw Failure(.failure, "the program ended with status \(status)")
        }
    }

    /// Opens web addresses with `$BROWSER`, else the system's opener, else prints them.
    func browse(_ urls: [URL]) throws {
        try refuseInDryRun()
        guard let command = browserCommand else {
            return try printer.write(isPaged: false) { sink in
                for url in urls { try sink.line(printer.style.link(url.absoluteString, to: url)) }
            }
        }
        for url in urls {
            try Task.checkCancellation()
            let status = try host.console.run(
                Program(command, arguments: [url.absoluteString], environment: host.environment))
            guard status == 0 else {
                throw Failure(
                    .failure, "the browser ended with status \(status), on \(url.absoluteString)",
                    advice: "BROWSER names the program to use.")
            }
        }
    }

    /// `BROWSER` is a program's path, or a list of commands with colons between, where `%s` stands for the address.
    private var browserCommand: String? {
        if let browser = host.variable("BROWSER") {
            guard !File(browser).exists else { return #""$BROWSER" "$1""# }
            return browser.split(separator: ":").map { command in
                command.contains("%s") ? String(command.replacing(/["']?%s["']?/, with: #""$1""#)) : command + #" "$1""#
            }.joined(separator: " || ")
        }
        #if os(macOS)
            return #"open "$1""#
        #else
            let hasDisplay = host.variable("DISPLAY") ?? host.variable("WAYLAND_DISPLAY") != nil
            let opener = (["wslview"] + (hasDisplay ? ["xdg-open"] : [])).first {
                Program.exists($0, environment: host.environment)
            }
            return opener.map { $0 + #" "$1" >/dev/null 2>&1"# }
        #endif
    }
}
