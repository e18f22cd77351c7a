import Platform

/// Typed lines in a plain file, under a first line that gives the format's version.
///
/// libedit would rewrite the whole file on exit, and so lose the lines of a second shell. This appends each at once.
package struct HistoryFile {
    /// The lines that are kept. The file is cut back to this many when a shell starts.
    static let capacity: Int = 10_000
    private static let header: String = "#apish-history 1"

    private let file: File

    package init(directories: Directories) { file = File(directories.state) / "history" }

    func load() -> [String] {
        guard file.exists else { return [] }
        let lines = try? file.whileLocked { descriptor in
            let text = String(decoding: try descriptor.readAll(), as: UTF8.self)
            let all = text.split(whereSeparator: \.isNewline).drop { $0.hasPrefix("#apish-history") }.map(String.init)
            guard all.count > Self.capacity else { return all }
            let kept = Array(all.suffix(Self.capacity))
            try descriptor.replaceContent(with: Array((([Self.header] + kept).joined(separator: "\n") + "\n").utf8))
            return kept
        }
        return lines ?? []
    }

    /// A shell with nowhere to keep its history still works.
    func append(_ line: String) {
        try? file.whileLocked { try $0.write(Array(((file.size == 0 ? Self.header + "\n" : "") + line + "\n").utf8)) }
    }
}
