import Platform
import Text

/// One way to complete a word.
package struct Candidate {
    let insertion: String
    let label: String
    /// What it does, or a value that it has.
    let summary: String?

    package init(insertion: String, label: String, summary: String?) {
        self.insertion = insertion
        self.label = label
        self.summary = summary
    }
}

/// The candidates as Tab lists them: each with its summary where they fit on the screen, and else in columns.
struct CandidateList {
    let candidates: [Candidate]
    let terminal: Terminal

    var text: String {
        let room = max(terminal.height - 3, 1)
        let width = (candidates.map(\.label.width).max() ?? 0) + 2
        let hasSummaries = candidates.contains { $0.summary?.isEmpty == false } && width < terminal.width / 2
        // Two columns still leave room for a few words each.
        let summaryColumns = [1, 2].first { candidates.count <= room * $0 && terminal.width / $0 >= width + 20 }
        guard hasSummaries, let summaryColumns else {
            return lines(of: candidates.map(\.label), width: width, room: room)
        }
        let cell = terminal.width / summaryColumns
        let entries = candidates.map { ($0.label.padded(to: width) + ($0.summary ?? "").singleLine).cut(to: cell - 2) }
        return lines(of: entries, width: cell, room: room)
    }

    private func lines(of entries: [String], width: Int, room: Int) -> String {
        let perLine = max(terminal.width / width, 1)
        let shown = entries.prefix(perLine * room)
        let rows = stride(from: 0, to: shown.count, by: perLine).map { start in
            shown.dropFirst(start).prefix(perLine).map { $0.padded(to: width) }.joined().trimmed
        }
        let rest = shown.count < entries.count ? ["… and \(entries.count - shown.count) more"] : []
        return (rows + rest).joined(separator: "\n") + "\n"
    }
}
