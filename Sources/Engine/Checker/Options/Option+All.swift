import Endpoints
import Essentials
import JSON
import ModuleKit
import Networking
import Rows
import Text
import Values

/// Every option, in the order in which `help options` lists them.
extension Option {
    package static let all: [Option] = forLines + forRequests + forVerbs + forTheStart

    /// Those that `set` can keep.
    package static let settable: [Option] = forLines.filter { $0.name != help.name }

    package static let help: Option = .init(
        name: "help", short: "-h", scope: .line, summary: "Explain apish, or the command beside it"
    ) { _, _ in }

    private static let forLines: [Option] = [
        choice(
            "output", short: "-o", "FORMAT", .line, \.output,
            "table, json, jsonl, csv, tsv, markdown, or raw for the last body"
        ).openToAssistants,
        flag("no-header", .line, \.omitsHeader, "Leave out the header row").openToAssistants,
        flag(
            "no-formula-guard", .line, \.omitsFormulaGuard,
            "Write csv and tsv cells as they are, with no ' before a formula"
        ).openToAssistants,
        flag("print-url", .line, \.printsURL, "Print each request's URL, and send nothing").openToAssistants,
        flag("print-curl", .line, \.printsCurl, "Print each request as a curl command, and send nothing"),
        flag(
            "dry-writes", .line, \.skipsWrites, "Send the reads, print each write as a curl command, and change nothing"
        ).openToAssistants,
        flag("partial", .line, \.acceptsParts, "Accept a part of a list, where the API has more").openToAssistants,
        optionalChoice(
            "decimal", "MARK", \.notation.decimal, "point or comma, where a number such as 1,200 does not tell"
        ).openToAssistants,
        optionalChoice("dates", "ORDER", \.notation.dates, "dmy or mdy, where a date such as 04/03/2024 does not tell")
            .openToAssistants,
        Option(
            name: "encoding", scope: .line, summary: "Read files and answers in this encoding, such as windows-1252",
            placeholder: "NAME",
            kind: .encoding, current: { $0.encoding ?? "" }
        ) { $0.encoding = $1.text.isEmpty ? nil : $1.text }.openToAssistants,
        flag("show-secrets", .line, \.showsSecrets, "Let a dry run print the real key"),
        number("timeout", "SECONDS", 0.001...86_400, \.timeout, "Give up on a server that is silent this long"),
        number(
            "max-wait", "SECONDS", 0...604_800, \.longestWait,
            "The longest single wait for a rate limit, a lock or --until"),
        number("max-body", "MB", 0...2047, \.maximumBodyInMegabytes, "The largest body, after decompression"),
        Option(
            name: "max-memory", scope: .line, summary: "The most memory for rows and SQL (4096, or 1024 under --mcp)",
            placeholder: "MB",
            kind: .integer(min: 1, max: 1 << 30), current: { $0.maximumMemoryInMegabytes.map(String.init) ?? "" }
        ) { $0.maximumMemoryInMegabytes = $1.integer },
        Option(
            name: "jobs", scope: .line,
            summary: "Requests in flight for each and --all (8, or fewer where a module says so; 1 for writes)",
            placeholder: "N", kind: .integer(min: 1, max: 256), current: { $0.jobs.map(String.init) ?? "" }
        ) { $0.jobs = $1.integer },
        flag("no-cache", .line, \.skipsCache, "Ask the server, and drop any kept answer"),
        flag("verbose", .line, \.isVerbose, "Trace requests, headers and timings on standard error"),
        flag(
            "keep-going", .line, \.keepsGoing, "Go on after a failed line or row; exit with the first failure's status"
        ).openToAssistants,
        flag("quiet", .line, \.isQuiet, "Drop notes, and keep warnings and errors").openToAssistants,
        Option(
            name: "profile", scope: .line, summary: "Use this profile of config.yaml; default for none",
            placeholder: "NAME",
            kind: .profile, current: { $0.profile ?? "default" }
        ) {
            // An unset variable in a shell script must not send a write to the usual account.
            guard !$1.text.isEmpty else { throw InvalidArgument("the name is empty; `default` stands for no profile") }
            $0.profile = $1.text == "default" ? nil : $1.text
        },
        file("cacert", .line, \.connection.certificateAuthority, "Trust the certificate authorities in this file"),
        file("cert", .line, \.connection.clientCertificate, "Show this client certificate"),
        file("cert-key", .line, \.connection.clientKey, "The private key of that certificate"),
        file("unix-socket", .line, \.connection.unixSocket, "Connect through this Unix socket"),
        help.openToAssistants,
    ]

    private static let forRequests: [Option] = [
        flag("all", .request, \.request.fetchesAll, "Fetch every page").openToAssistants,
        Option(
            name: "limit", scope: .request, summary: "Fetch pages until there are N rows, and keep N", placeholder: "N",
            kind: .integer(min: 1)
        ) { $0.request.limit = $1.integer }.openToAssistants,
        text("until", "TEST", .request, "Repeat a read until its rows all pass this test, for --max-wait at most") {
            settings, _ in settings.request.isFresh = true
        }.openToAssistants,
        text("every", "SECONDS", .request, "The pause between the reads of --until (2)") { settings, text in
            guard let seconds = Double(text), (0.05...86_400).contains(seconds) else {
                throw InvalidArgument("--every takes seconds, from 0.05 to 86400")
            }
            settings.request.pollingInterval = seconds
        }.openToAssistants,
        text("paging", "HOW", .request, "Say how to ask for the next page: page:NAME, offset:NAME or cursor:NAME=PATH")
        { settings, text in
            guard let paging = StatedPaging(text) else {
                throw InvalidArgument("--paging takes page:NAME, offset:NAME or cursor:NAME=PATH")
            }
            settings.request.paging = paging
        },
        text("query", "NAME=VALUE", .request, "Send a query item that the command does not declare") { settings, text in
            let (name, value) = try pair(text, around: "=", "NAME=VALUE")
            settings.request.query.append(name, value)
        },
        text("header", short: "-H", "'NAME: VALUE'", .request, "Send a header") { settings, text in
            let (name, value) = try pair(text, around: ":", "'NAME: VALUE', in quotes")
            let field = Headers.Field(name: name, value: value.replacing(/^[ \t]+|[ \t]+$/, with: ""))
            guard field.isValid else {
                throw InvalidArgument("a header is one line, with no space in its name and no control character")
            }
            settings.request.headers.fields.append(field)
        },
        file("body", .request, \.request.bodyFile, "Send this file as the whole body; - is standard input"),
        text("json", "TEXT", .request, "Send this JSON as the whole body") { settings, text in
            do { _ = try JSON(parsing: text) } catch { throw InvalidArgument("\(error)") }
            settings.request.json = Data(text.utf8)
        },
        flag("form", .request, \.request.sendsForm, "Send name=value as a form, not as JSON"),
        Option(
            name: "method", short: "-X", scope: .request, summary: "Send with this method", placeholder: "METHOD",
            kind: .choice(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
        ) { $0.request.method = Request.Method($1.text) },
        flag(
            "response", short: "-i", .request, \.request.showsResponse, "Give status, headers and body, for any status"),
        file("download", .request, \.request.download, "Write the body to this file, whole or not at all"),
    ]

    private static let forVerbs: [Option] = [
        ofVerb("force", nil, .flag(), "Replace a manifest of the same name"),
        ofVerb("left", nil, .flag(), "Keep the rows that have no match, with null there").openToAssistants,
        ofVerb("full", nil, .flag(), "Show all of the row, as a tree").openToAssistants,
        ofVerb("keep", nil, .flag(), "Also write the command to the plugins' folder"),
        ofVerb("into", "FILE", .file, "The .db file that holds the copy"),
        ofVerb("key", "PATH[,PATH]", .path, "What tells one row from another"),
        ofVerb("table", "NAME", .text, "The table in that file (rows)"),
        ofVerb("changed", "PATH", .path, "Where a row has the time of its last change, for $since"),
        ofVerb("prune", nil, .flag(), "Delete the rows that a whole read did not bring"),
        ofVerb("append", nil, .flag(), "Add to the file"),
        ofVerb("merge", "PATH[,PATH]", .path, "Replace the file's rows that match at these paths, and add the rest"),
        ofVerb("as", "NAME", .text, "Keep each row, and put its answer under this name").openToAssistants,
    ]

    private static let forTheStart: [Option] = [
        text("command", short: "-c", "LINES", .start, "Run this text as a script") {
            $0.start.script = ($0.start.script.map { $0 + "\n" } ?? "") + $1
        },
        file("file", short: "-f", .start, \.start.scriptFile, "Run a script; - is standard input"),
        text("var", "NAME=VALUE", .start, "Set a variable for the script") { settings, text in
            let (name, value) = try pair(text, around: "=", "NAME=VALUE")
            settings.start.variables[try name.checkedAsVariableName()] = value
        },
        flag("check", .start, \.onlyChecks, "Only check the script"),
        file("record", .start, \.start.recordFile, "Write the requests and their answers to a HAR file"),
        file("replay", .start, \.start.replayFile, "Answer from a HAR file, with no network and no keys"),
        flag("demo", .start, \.start.isDemo, "Answer from made-up samples in the program"),
        Option(
            name: "plugins", scope: .start, summary: "Also use the manifests in this folder", placeholder: "DIR",
            kind: .file
        ) {
            $0.start.pluginFolders.append($1.text)
        },
        choice("color", "WHEN", .start, \.start.color, "auto, always or never; auto honours NO_COLOR"),
        Option(
            name: "completion", scope: .start, summary: "Print the completion script for bash, zsh or fish",
            placeholder: "SHELL", kind: .choice(["bash", "zsh", "fish"])
        ) { $0.start.completionScript = $1.text },
        text("complete", "LINE", .start, "Print the completions of a line, as those scripts ask") {
            $0.start.lineToComplete = $1
        },
        flag("mcp", .start, \.servesAssistants, "Serve the modules to an assistant, on standard input and output"),
        text("modules", "A,B", .start, "With --mcp, serve only these modules") {
            $0.start.servedModules = $1.split(separator: ",").map { String($0).trimmed.lowercased() }
        },
        flag("allow-writes", .start, \.allowsWrites, "With --mcp, also offer the tool that may write"),
        flag("version", .start, \.start.wantsVersion, "Print the version"),
    ]
}
