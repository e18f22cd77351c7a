import Endpoints
import Essentials
import Formats
import Language
import ModuleKit
import Networking
import Values

package enum ColorChoice: String, CaseIterable, Sendable {
    case auto, always, never
}

/// What the options have set. A line starts from the session's settings, and a request from its line's.
package struct Settings: Sendable {
    package var output: OutputFormat = .table
    package var omitsHeader: Bool = false
    package var omitsFormulaGuard: Bool = false
    package var printsURL: Bool = false
    package var printsCurl: Bool = false
    package var skipsWrites: Bool = false
    package var acceptsParts: Bool = false
    package var notation: Notation = .init()
    package var encoding: String?
    /// `nil` for the usual one.
    package var maximumMemoryInMegabytes: Int?
    package var showsSecrets: Bool = false
    package var timeout: Double = 30 { didSet { hasOwnTimeout = true } }
    /// In seconds.
    package var longestWait: Double = 90
    package var maximumBodyInMegabytes: Double = 256
    package var jobs: Int?
    package var skipsCache: Bool = false
    package var isVerbose: Bool = false
    package var isQuiet: Bool = false
    package var keepsGoing: Bool = false
    package var connection: ConnectionOptions = .init()
    package var profile: String?
    /// Whether the timeout was asked for, and so also holds between the events of a stream.
    package var hasOwnTimeout: Bool = false

    package var onlyChecks: Bool = false
    package var servesAssistants: Bool = false
    package var allowsWrites: Bool = false

    package var request: RequestOptions = .init()
    package var start: StartOptions = .init()

    package init() {}

    package var isDryRun: Bool { printsURL || printsCurl }
    /// Whether no request, or only reads, are sent.
    package var changesNothing: Bool { isDryRun || skipsWrites }

    /// In bytes.
    package var maximumMemory: Int { (maximumMemoryInMegabytes ?? (servesAssistants ? 1024 : 4096)) << 20 }

    /// In bytes.
    package var maximumBody: Int { Int(maximumBodyInMegabytes * Double(1 << 20)) }

    /// Puts back the dry run that apish was started with, if these settings lack it. Returns whether they did.
    package mutating func keepDryRun(of launch: Settings) -> Bool {
        let lacksDryWrites = launch.skipsWrites && !skipsWrites
        skipsWrites = skipsWrites || launch.skipsWrites
        guard launch.isDryRun, !isDryRun else { return lacksDryWrites }
        printsURL = launch.printsURL
        printsCurl = launch.printsCurl
        return true
    }

    package var writing: WritingOptions {
        var options = WritingOptions()
        options.hasHeader = !omitsHeader
        options.guardsFormulas = !omitsFormulaGuard
        return options
    }
}

/// The options that stand beside one request.
package struct RequestOptions: Sendable {
    package var fetchesAll: Bool = false
    package var limit: Int?
    package var paging: StatedPaging?
    /// Whether the cache is passed by.
    package var isFresh: Bool = false
    package var pollingInterval: Double = 2
    package var query: Query = [:]
    package var headers: Headers = [:]
    package var bodyFile: String?
    package var json: Data?
    package var sendsForm: Bool = false
    package var method: Request.Method?
    package var showsResponse: Bool = false
    package var download: String?
    /// What `--encoding` says of the answer.
    package var encoding: String?

    /// Whether the result is a record about the answer, not the answer's rows.
    package var replacesRows: Bool { showsResponse || download != nil }

    /// How many rows to fetch pages for; `nil` for just one page.
    package var wantedRows: Int? { limit ?? (fetchesAll ? .max : nil) }
}

/// The options that say what to run and with what, and so stand only among the program's arguments.
package struct StartOptions: Sendable {
    package var script: String?
    package var scriptFile: String?
    /// The words for the parameters of that file.
    package var scriptArguments: Line?
    package var isScriptOnStandardInput: Bool = false
    package var variables: [String: String] = [:]
    package var recordFile: String?
    package var replayFile: String?
    package var isDemo: Bool = false
    package var pluginFolders: [String] = []
    package var color: ColorChoice = .auto
    package var servedModules: [String]?
    package var wantsVersion: Bool = false
    package var lineToComplete: String?
    package var completionScript: String?
}
