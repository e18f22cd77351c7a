import Endpoints
import Essentials
import JSON
import Language
import ModuleKit
import Text

/// An option of apish itself. Parsing, `set`, help and completion all read this one table.
struct Option: Sendable {
    enum Scope: Sendable {
        /// Among the program's arguments, on a line, or after `set`.
        case line
        /// Beside one request.
        case request
        /// Among the program's arguments only.
        case start
        /// Beside the verbs that name it.
        case verb
    }

    let name: String
    var short: String?
    let scope: Scope
    let summary: String
    /// `nil` for a flag.
    var placeholder: String?
    var kind: Parameter.Kind = .flag()
    var current: @Sendable (Settings) -> String = { _ in "" }
    let store: @Sendable (inout Settings, String) throws -> Void

    var spelling: String { "--" + name }

    func apply(_ text: String, to settings: inout Settings) throws {
        do {
            try store(&settings, kind.read(text) { Day.current })
        } catch let error as InvalidArgument {
            throw InvalidArgument("\(spelling): \(error)", suggestion: error.suggestion)
        }
    }

    static let help: Option = .init(
        name: "help", short: "-h", scope: .line, summary: "Explain apish, or the command beside it"
    ) { _, _ in }

    static let all: [Option] = [
        choice(
            "output", short: "-o", "FORMAT", .line, \.output,
            "table, json, jsonl, csv, tsv, markdown, or raw for the last body"),
        flag("no-header", .line, \.omitsHeader, "Leave out the header row"),
        flag(
            "no-formula-guard", .line, \.omitsFormulaGuard,
            "Write csv and tsv cells as they are, with no ' before a formula"),
        flag("print-url", .line, \.printsURL, "Print each request's URL, and send nothing"),
        flag("print-curl", .line, \.printsCurl, "Print each request as a curl command, and send nothing"),
        flag("show-secrets", .line, \.showsSecrets, "Let a dry run print the real key"),
        number("timeout", "SECONDS", 0.001...86_400, \.timeout, "Give up on a server that is silent this long"),
        number("max-wait", "SECONDS", 0...604_800, \.longestWait, "The longest single wait for a rate limit"),
        number("max-body", "MB", 0...2047, \.largestBody, "The largest body, after decompression"),
        Option(
            name: "jobs", scope: .line, summary: "Requests in flight for each (8, or fewer where a module says so)",
            placeholder: "N", kind: .integer(min: 1, max: 256), current: { $0.jobs.map(String.init) ?? "" }
        ) { $0.jobs = Int($1) },
        flag("no-cache", .line, \.skipsCache, "Neither read nor fill the cache"),
        flag("verbose", .line, \.isVerbose, "Trace requests, headers and timings on standard error"),
        flag(
            "keep-going", .line, \.keepsGoing, "Go on after a failed line or row; exit with the first failure's status"),

        flag("all", .request, \.fetchesAll, "Fetch every page"),
        Option(
            name: "limit", scope: .request, summary: "Fetch pages until there are N rows, and keep N", placeholder: "N",
            kind: .count(from: 1)
        ) {
            $0.limit = Int($1) ?? .max
        },
        text("query", "NAME=VALUE", .request, "Send a query item that the command does not declare") { settings, text in
            let (name, value) = try pair(text, around: "=", "NAME=VALUE")
            settings.query.append(name, value)
        },
        text("header", "'NAME: VALUE'", .request, "Send a header") { settings, text in
            let (name, value) = try pair(text, around: ":", "'NAME: VALUE', in quotes")
            let field = Headers.Field(name: name, value: value.trimmed)
            guard field.isValid else {
                throw InvalidArgument("a header is one line, with no space in its name and no control character")
            }
            settings.headers.fields.append(field)
        },
        file("body", .request, \.bodyFile, "Send this file as the whole body; - is standard input"),
        Option(name: "force", scope: .verb, summary: "Replace a manifest of the same name") { _, _ in },

        text("command", short: "-c", "LINES", .start, "Run this text as a script") {
            $0.script = ($0.script.map { $0 + "\n" } ?? "") + $1
        },
        file("file", short: "-f", .start, \.scriptFile, "Run a script; - is standard input"),
        text("var", "NAME=VALUE", .start, "Set a variable for the script") { settings, text in
            let (name, value) = try pair(text, around: "=", "NAME=VALUE")
            settings.variables[try name.checkedAsVariableName()] = value
        },
        flag("check", .start, \.onlyChecks, "Only check the script"),
        file("record", .start, \.recordFile, "Write the requests and their answers to a HAR file"),
        file("replay", .start, \.replayFile, "Answer from a HAR file, with no network and no keys"),
        flag("demo", .start, \.isDemo, "Answer from made-up samples in the program"),
        Option(
            name: "plugins", scope: .start, summary: "Also use the manifests in this folder", placeholder: "DIR",
            kind: .file
        ) {
            $0.pluginFolders.append($1)
        },
        choice("color", "WHEN", .start, \.color, "auto, always or never; auto honours NO_COLOR"),
        Option(
            name: "completion", scope: .start, summary: "Print the completion script for bash, zsh or fish",
            placeholder: "SHELL",
            kind: .choice(["bash", "zsh", "fish"])
        ) { $0.completionScript = $1 },
        text("complete", "LINE", .start, "Print the completions of a line, as those scripts ask") {
            $0.lineToComplete = $1
        },
        help,
        flag("version", .start, \.wantsVersion, "Print the version"),
    ]

    /// Those that `set` can keep.
    static let settable: [Option] = all.filter { $0.scope == .line && $0.name != help.name }

    private typealias Field<Value> = WritableKeyPath<Settings, Value> & Sendable

    private static func flag(_ name: String, _ scope: Scope, _ field: Field<Bool>, _ summary: String) -> Option {
        Option(name: name, scope: scope, summary: summary, current: { "\($0[keyPath: field])" }) {
            $0[keyPath: field] = $1 == "true"
        }
    }

    private static func number(
        _ name: String, _ unit: String, _ range: ClosedRange<Double>, _ field: Field<Double>, _ summary: String
    ) -> Option {
        let current: @Sendable (Settings) -> String = { ExactNumber($0[keyPath: field].description)?.canonical ?? "" }
        return Option(
            name: name, scope: .line, summary: summary + " (\(Int(Settings()[keyPath: field])))", placeholder: unit,
            kind: .number(min: range.lowerBound, max: range.upperBound), current: current
        ) { $0[keyPath: field] = Double($1) ?? range.lowerBound }
    }

    private static func choice<Choice: CaseIterable & RawRepresentable<String> & SendableMetatype>(
        _ name: String, short: String? = nil, _ placeholder: String, _ scope: Scope, _ field: Field<Choice>,
        _ summary: String
    ) -> Option {
        Option(
            name: name, short: short, scope: scope, summary: summary, placeholder: placeholder,
            kind: .choice(Choice.allCases.map(\.rawValue)), current: { $0[keyPath: field].rawValue }
        ) { $0[keyPath: field] = Choice(rawValue: $1) ?? $0[keyPath: field] }
    }

    private static func file(
        _ name: String, short: String? = nil, _ scope: Scope, _ field: Field<String?>, _ summary: String
    ) -> Option {
        Option(name: name, short: short, scope: scope, summary: summary, placeholder: "FILE", kind: .file) {
            $0[keyPath: field] = $1
        }
    }

    private static func text(
        _ name: String, short: String? = nil, _ placeholder: String, _ scope: Scope, _ summary: String,
        store: @escaping @Sendable (inout Settings, String) throws -> Void
    ) -> Option {
        Option(
            name: name, short: short, scope: scope, summary: summary, placeholder: placeholder, kind: .text,
            store: store)
    }

    /// The message leaves the text out, since it may be a key.
    private static func pair(_ text: String, around mark: Unicode.Scalar, _ form: String) throws -> (String, String) {
        let scalars = text.unicodeScalars
        guard let middle = scalars.firstIndex(of: mark), middle > scalars.startIndex else {
            throw InvalidArgument("write it as \(form)")
        }
        return (String(scalars[..<middle]), String(scalars[middle...].dropFirst()))
    }
}

extension String {
    func checkedAsVariableName() throws -> String {
        guard isVariableName else {
            throw InvalidArgument("`\(self)` cannot be a name; use letters, digits and _, with no digit first")
        }
        return self
    }
}
