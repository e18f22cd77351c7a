import Checker
import Essentials
import Failures
import Formats
import ModuleKit
import Platform
import Rows
import Runtime
import Text

extension Verb {
    static let save: Verb = .init(
        name: "save", summary: "Write the results to a file",
        notes:
            "The extension chooses the format. An old file is replaced only once the new one is whole. A .txt or .md file "
            + "takes the text of the stage before. With --append or --merge, a missing file counts as empty, new columns widen "
            + "it, and several processes can add at once.",
        parameters: [
            .operand("file", .file, "A file that ends in \(savedEndings.map { "." + $0 }.joined(separator: ", "))"),
            .table,
        ],
        options: ["append", "merge"], traits: [.streamsRows, .takesText],
        examples: [
            "gurunavi search 寿司 near=35.6467,139.7101 | save shops.geojson", "fields name budget | save shops.csv",
            "github repos mira-example | save local.db table=repos --merge full_name",
        ],
        check: { operands, _ in try checkSave(operands) },
        action: .reachOut { stage, gate in
            try checkSave(stage.operands)
            let operand = stage.operands.required("file")
            let file = try gate.fileToWrite(named: operand.text)
            let appends = stage.operands.hasFlag("append")
            if file.holdsText, let text = stage.input.takeText() {
                try await write(text, to: file, appending: appends)
                stage.notices.note(
                    "\(appends ? "Added" : "Saved") \(text.count { $0 == 0x0A }.counted("line")) to \(file.path).")
                return .nothing
            }
            guard file.lowercasedExtension != "txt" else { throw Failure(RowProblem.rowsToTextFile, at: operand.span) }
            guard let format = FileFormat(of: file), !appends, stage.operands.option("merge") == nil else {
                try await store(in: file, for: stage)
                return .nothing
            }
            let rows = try stage.input.take()
            let saver = try RowSaver(to: file, as: format, stage: stage, at: operand.span)
            return .passedOn(rows.passingThrough(saver.add))
        })

    private static let savedEndings: [String] = FileFormat.allCases.map(\.rawValue) + ["db", "txt"]

    private static func checkSave(_ operands: Operands) throws {
        try operands.checkTable()
        let merge = operands.option("merge")
        guard merge == nil || !operands.hasFlag("append") else {
            throw Failure(UsageProblem.eitherOr("--append", "--merge"), at: merge?.span)
        }
        guard let operand = operands["file"], case let file = File(operand.text) else { return }
        guard FileFormat(of: file) != nil || file.holdsText || file.isDatabase else {
            throw Failure.unknownFileType(operand, among: savedEndings)
        }
        let cannotBeReadBack = FileFormat(of: file) == .geojson || (file.holdsText && merge != nil)
        if cannotBeReadBack, merge != nil || operands.hasFlag("append") {
            throw Failure.unknownFileType(operand, among: RowStore.endings)
        }
    }

    /// The old text is copied, so that a kill leaves the file with all of the new text or none.
    private static func write(_ text: [UInt8], to file: File, appending: Bool) async throws {
        guard appending else { return try file.replace { try $0.write(Data(text)) } }
        try await file.whileOthersWait {
            let old = file.size ?? 0 > 0 ? try file.data(limit: .max - 1) : Data()
            try file.replace { try $0.write(old + (old.isEmpty || old.last == 0x0A ? [] : [0x0A]) + text) }
        }
    }

    /// Saves to a database, or adds to a file. The rows have all come before the file is touched.
    private static func store(in file: File, for stage: Invocation) async throws {
        let results = try await stage.input.all()
        let merge = stage.operands.option("merge")
        let adds = merge != nil || stage.operands.hasFlag("append")
        if file.holdsText {
            try await write(results.encoded(as: .md, options: stage.settings.writing), to: file, appending: true)
        } else {
            let paths = try merge?.text.split(separator: ",").map { try results.path($0.trimmed, at: merge?.span) }
            guard paths?.isEmpty != true else {
                throw Failure(UsageProblem.optionNeedsValue("--merge", placeholder: "PATH"), at: merge?.span)
            }
            try await RowStore(file, at: stage.operands["file"]?.span, for: stage).write(
                results, keeping: adds, mergingOn: paths, at: merge?.span)
        }
        let rows = results.rows.count.counted("row")
        let done = merge != nil ? "Merged \(rows) into" : adds ? "Added \(rows) to" : "Saved \(rows) to"
        stage.notices.note("\(done) \(file.path).")
    }
}

extension File {
    var holdsText: Bool { ["txt", "md", "markdown"].contains(lowercasedExtension) }
}

/// Writes pages to a new file, and puts that in place after the last.
private final class RowSaver {
    private let file: File
    private let needsPlaces: Bool
    private let notices: Notices
    private let span: Span?
    private let output: AtomicFileWriter
    private let writer: RowWriter
    private var seen: Int = 0
    private var saved: Int = 0

    init(to file: File, as format: FileFormat, stage: Invocation, at span: Span?) throws {
        self.file = file
        self.span = span
        needsPlaces = format == .geojson
        notices = stage.notices
        let output = try AtomicFileWriter(for: file)
        self.output = output
        let sink = Sink { bytes in
            try Task.checkCancellation()
            try output.descriptor.write(bytes)
        }
        writer = RowWriter(format, options: stage.settings.writing, to: sink)
    }

    func add(_ page: Results) throws {
        var page = page
        // Nobody sees the file before its end, so its columns can wait for the last row.
        page.isLive = false
        seen += page.rows.count
        saved += needsPlaces ? page.rows.count { $0.place != nil } : page.rows.count
        try writer.write(page)
        guard page.isLast else { return }
        guard saved > 0 || seen == 0 else { throw Failure(RowProblem.noPlaces, at: span) }
        try Task.checkCancellation()
        try output.commit()
        if saved < seen { notices.warn("left out \((seen - saved).counted("row")) with no place") }
        notices.note("Saved \(saved.counted("row")) to \(file.path).")
    }
}
