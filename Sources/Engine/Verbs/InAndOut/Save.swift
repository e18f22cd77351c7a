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
        notes: "The extension chooses the format. An old file is replaced only once the new one is whole. "
            + "A .txt or .md file takes the text of the stage before.",
        parameters: [.operand("file", .file, "A .json, .jsonl, .csv, .tsv, .md, .geojson or .txt file")],
        traits: [.streamsRows, .takesText],
        examples: [
            "gurunavi search 寿司 near=35.6467,139.7101 | save shops.geojson", "fields name budget | save shops.csv",
        ],
        check: { operands, _ in
            let endings = FileFormat.allCases.map(\.rawValue) + ["txt"]
            guard let operand = operands["file"], FileFormat(of: File(operand.text)) == nil,
                !File(operand.text).holdsText
            else { return }
            throw Failure.unknownFileType(operand, among: endings)
        },
        action: .reachOut { stage, gate in
            let operand = stage.operands.required("file")
            let file = try gate.fileToWrite(named: operand.text)
            if file.holdsText, let text = stage.input.takeText() {
                try file.replace { try $0.write(Data(text)) }
                stage.notices.note("Saved \(text.count { $0 == 0x0A }.counted("line")) to \(file.path).")
                return .nothing
            }
            guard let format = FileFormat(of: file) else {
                throw file.holdsText
                    ? Failure(RowProblem.rowsToTextFile, at: operand.span)
                    : .unknownFileType(operand, among: FileFormat.allCases.map(\.rawValue))
            }
            let rows = try stage.input.take()
            let saver = try RowSaver(to: file, as: format, stage: stage, at: operand.span)
            return .passedOn(rows.passingThrough(saver.add))
        })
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
