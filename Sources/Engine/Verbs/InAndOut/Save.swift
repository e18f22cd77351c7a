import Checker
import Essentials
import Failures
import Formats
import JSON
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
            + "takes the text of the stage before, an .svg file a chart, and an .html page text, rows or a chart. With --append or --merge, a missing file counts as empty, new columns widen "
            + "it, and several processes can add at once.",
        parameters: [
            .operand("file", .file, FileFormats.summary(ableTo: .writing, and: Saving.textOnlyEndings)), .table,
        ],
        options: ["append", "merge"], traits: [.streamsRows, .takesText],
        examples: [
            "gurunavi search 寿司 near=35.6467,139.7101 | save shops.geojson", "fields name budget | save shops.csv",
            "github repos mira-example | save local.db table=repos --merge id",
        ],
        plan: { operands, _ in
            if operands["file"] != nil { _ = try Saving(operands) }
            return .reachOut { stage, effects in try await Saving(stage.operands).run(in: stage, through: effects) }
        })
}

/// One run of `save`.
private struct Saving {
    static let textOnlyEndings: [String] = ["txt", "html", "svg"]

    private let file: Operand
    private let merge: Operand?
    private let appends: Bool
    private let holdsText: Bool
    private let ending: String
    /// `nil` for a file of text alone.
    private let format: (any TableFormat)?

    init(_ operands: Operands) throws {
        try operands.checkTable()
        (file, merge, appends) = (operands.required("file"), operands.option("merge"), operands.hasFlag("append"))
        guard merge == nil || !appends else {
            throw Failure(UsageProblem.eitherOr("--append", "--merge"), at: merge?.span)
        }
        ending = File(file.text).lowercasedExtension
        holdsText = ["txt", "md", "markdown", "html"].contains(ending)
        let adds = merge != nil || (appends && !holdsText)
        format =
            Saving.textOnlyEndings.contains(ending) && !adds
            ? nil
            : try FileFormats.format(
                of: file, ableTo: adds ? .adding : .writing, besides: adds ? [] : Saving.textOnlyEndings)
    }

    func run(in stage: Invocation, through effects: Effects) async throws -> Output {
        let path = effects.environment.file(named: file.text).path
        if ending == "html" || ending == "svg" {
            let markup = try await markup(in: stage)
            let isNew = !appends || effects.environment.file(named: file.text).size ?? 0 == 0
            try await write(Array(((ending == "html" && isNew ? WebPage.start : "") + markup).utf8), through: effects)
            stage.notices.note("\(appends ? "Added to" : "Saved") \(path).")
            return .nothing
        }
        if holdsText, let text = stage.input.takeText() {
            try await write(text, through: effects)
            stage.notices.note(
                "\(appends ? "Added" : "Saved") \(text.count { $0 == 0x0A }.counted("line")) to \(path).")
            return .nothing
        }
        guard let format else { throw Failure(RowProblem.rowsToTextFile, at: file.span) }
        guard appends || merge != nil else { return try replace(path, as: format, in: stage, through: effects) }

        // The rows have all come before the file is touched.
        if effects.permissions.changesNothing { _ = try await effects.lock(fileNamed: file.text) }
        let results = try await stage.input.all()
        if holdsText {
            try await write(results.encoded(as: .md, options: stage.settings.writing), through: effects)
        } else {
            let key = try merge.map { try RowMerge(keyedBy: $0, in: results, savedAs: format, notices: stage.notices) }
            try format.add(
                results, to: await effects.lock(fileNamed: file.text), merge: key,
                options: stage.tableOptions(with: effects))
        }
        stage.notices.note(
            "\(appends ? "Added" : "Merged") \(results.rows.count.counted("row")) \(appends ? "to" : "into") \(path).")
        return .nothing
    }

    private func markup(in stage: Invocation) async throws -> String {
        let text = stage.input.takeText()
        if text != nil, let picture = stage.input.drawing.flatMap(Picture.svg) { return picture }
        guard ending == "html" else { throw Failure(VerbProblem.notAChart, at: file.span) }
        if let text { return WebPage.paragraph(String(decoding: text, as: UTF8.self)) }
        return WebPage.table(of: try await stage.input.all())
    }

    private func replace(_ path: String, as format: any TableFormat, in stage: Invocation, through effects: Effects)
        throws -> Output
    {
        let writer = try effects.writer(ofFileNamed: file.text, as: format, options: stage.tableOptions(with: effects))
        var seen = 0
        let rows = try stage.input.take().passingThrough { batch in
            seen += batch.rows.count
            try writer.add(batch)
        } atEnd: {
            try writer.commit()
            stage.notices.note("Saved \(seen.counted("row")) to \(path).")
        }
        return .passedOn(rows)
    }

    private func write(_ text: [UInt8], through effects: Effects) async throws {
        guard appends else { return _ = try effects.replace(fileNamed: file.text) { try $0.write(Data(text)) } }
        let locked = try await effects.lock(fileNamed: file.text)
        guard let size = locked.file.size, size > 0 else { return try locked.append(text) }
        let reader = try FileReader(locked.file)
        guard try Content(reader).encoding(options: TableOptions()) == "utf-8" else {
            throw Failure(VerbProblem.textAfterOtherEncoding(path: locked.file.path))
        }
        try locked.append((try reader.read(1, at: size - 1).first == 0x0A ? [] : [0x0A]) + text)
    }
}

extension RowMerge {
    /// Throws unless the rows have the key, and it is among what is saved of them.
    fileprivate init(keyedBy option: Operand, in results: Batch, savedAs format: any TableFormat, notices: Notices)
        throws
    {
        let paths = try option.text.split(separator: ",").map { try results.path($0.trimmed, at: option.span) }
        guard !paths.isEmpty else {
            throw Failure(UsageProblem.optionNeedsValue("--merge", placeholder: "PATH"), at: option.span)
        }
        var sample = Batch(Array(results.rows.prefix(1)), schema: results.schema)
        if sample.schema.fixedColumns == nil { sample.schema.show(results.columns, as: .declared) }
        for (row, saved) in zip(sample.rows, format.asStored(sample)) {
            guard let lost = paths.first(where: { !row.json[path: $0].isEmpty && saved[path: $0].isEmpty }) else {
                continue
            }
            throw Failure(FormatProblem.keyNotSaved(lost.description), at: option.span)
        }
        self.init(on: paths, at: option.span, warn: notices.warn)
    }
}
