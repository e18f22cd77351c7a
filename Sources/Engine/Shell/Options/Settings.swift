import Endpoints
import ModuleKit

enum OutputFormat: String, CaseIterable, Sendable {
    case table, json, jsonl, csv, tsv, markdown, raw
}

package enum ColorChoice: String, CaseIterable, Sendable {
    case auto, always, never
}

/// What the options have set. A line starts from the session's settings, and a request from its line's.
package struct Settings: Sendable {
    var output: OutputFormat = .table
    var omitsHeader: Bool = false
    var omitsFormulaGuard: Bool = false
    var printsURL: Bool = false
    var printsCurl: Bool = false
    var showsSecrets: Bool = false
    var timeout: Double = 30
    var longestWait: Double = 90
    var largestBody: Double = 256
    var jobs: Int?
    var skipsCache: Bool = false
    var isVerbose: Bool = false
    var keepsGoing: Bool = false

    var fetchesAll: Bool = false
    var limit: Int?
    var query: Query = [:]
    var headers: Headers = [:]
    var bodyFile: String?

    package var script: String?
    package var scriptFile: String?
    var variables: [String: String] = [:]
    package var onlyChecks: Bool = false
    package var recordFile: String?
    package var replayFile: String?
    package var isDemo: Bool = false
    package var pluginFolders: [String] = []
    var color: ColorChoice = .auto
    package var wantsVersion: Bool = false
    package var lineToComplete: String?
    package var completionScript: String?

    package var isDryRun: Bool { printsURL || printsCurl }
    var maximumBody: Int { Int(largestBody * Double(1 << 20)) }
}
