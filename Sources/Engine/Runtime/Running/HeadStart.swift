import Checker
import Language
import ModuleKit
import Platform
import Registry

/// A script's next line, whose request goes out while the line before it prints its last rows.
///
/// By then that line has done all else, so requests keep their order, and none follows a failure. Only a plain read
/// qualifies: one that is the same whenever it is made, and says nothing as it starts.
struct HeadStart {
    let runner: LineRunner
    let calls: [Call]

    /// Sends the line's first request, if it qualifies.
    init?(_ runner: LineRunner, checked: [Call]?) async {
        guard !runner.settings.isDryRun, !runner.settings.isVerbose,
            let calls = try? checked ?? Call.calls(of: runner.line, vocabulary: runner.session.vocabulary),
            let first = calls.first, first.isPlainRead, calls.allSatisfy({ $0.options.isEmpty })
        else { return nil }
        let requester = runner.gate.requester
        var hasWarning = false
        // A sign-in may have to renew its token, which must not be cut off if the output closes.
        guard let prepared = try? requester.prepare(first, row: nil, warn: { _ in hasWarning = true }), !hasWarning,
            prepared.route.signIn == nil
        else { return nil }
        let rows = RequestRows(prepared, line: runner, fetching: requester.fetching)
        rows.startFirstPage()
        runner.startedRows = rows
        self.runner = runner
        self.calls = calls
        await Task.yield()
    }

    /// For a line that will not run after all.
    func abandon() { exchange(&runner.startedRows, with: nil)?.stop() }
}

extension Call {
    fileprivate var isPlainRead: Bool {
        form == .declared && onlyReads && !hasExpansions && bindings.allSatisfy { $0.form == .text }
    }
}

extension LineRunner {
    /// Whether only the printing is left of a line that made a request, and nobody is watching it at a terminal.
    var hasOnlyPrintingLeft: Bool {
        guard let console = session.frontend.console, console.terminal == nil else { return false }
        return fetching != nil && onSuccess.isEmpty && toleratedStatus == nil && !mayHaveChangedNames
    }
}
