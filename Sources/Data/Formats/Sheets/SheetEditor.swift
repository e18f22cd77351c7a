import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text
import Values

/// Adds to CSV or TSV, and leaves the rest as it was saved: its title, separator, line ends and formulas.
struct SheetEditor {
    /// So much of a file's start shows how it was saved.
    private static let headSize: Int = 1 << 16

    private let locked: LockedFile
    private let format: SheetFormat
    private var options: TableOptions

    init(_ locked: LockedFile, format: SheetFormat, options: TableOptions) {
        self.locked = locked
        self.format = format
        self.options = options
        self.options.writing.hasHeader = true
        self.options.writing.marksLiterals = true
    }

    func add(_ batch: Batch, merge: RowMerge?) throws {
        guard locked.file.size ?? 0 > 0 else { return try writeFirst(batch, merge: merge) }
        let content = Content(try FileReader(locked.file))
        let encoding = try content.encoding(options: options)
        guard !content.isFenced else { throw Failure(FormatProblem.cannotAdd(to: "a table in a Markdown fence")) }
        guard encoding.hasPrefix("utf") else { throw Failure(FormatProblem.cannotAdd(to: "text in \(encoding)")) }
        if merge == nil, encoding == "utf-8", let bytes = try bytesToAppend(batch, afterLong: content) {
            return options.isTrial ? () : try locked.append(bytes)
        }
        try edit(content, isUTF8: encoding == "utf-8", adding: batch, merge: merge)
    }

    private func writeFirst(_ batch: Batch, merge: RowMerge?) throws {
        let rows = format.asStored(batch)
        let newest = try merge?.newest(of: rows).map(\.row) ?? rows
        try writeAnew(newest, under: batch.columns.map(\.description))
    }

    private func writeAnew(_ rows: [JSON], under names: [String]) throws {
        guard !options.isTrial else { return }
        let writer = try format.writer(to: locked.file, options: options)
        try writer.add(Batch(records: rows, columns: names.map(JSONPath.init(key:))))
        try writer.commit()
    }

    /// The new rows, if a look at the two ends of a long file shows that they can simply follow it.
    private func bytesToAppend(_ batch: Batch, afterLong content: Content) throws -> [UInt8]? {
        guard let size = content.size, size > Self.headSize * 2 else { return nil }
        var reader = try SheetReader(
            content, usualSeparator: format.usualSeparator, options: options, firstPieceSize: Self.headSize)
        guard let layout = reader.layout, let head = try reader.next(),
            names(of: batch, after: layout.names) == layout.names
        else { return nil }
        let rows = try rows(of: batch, toFollow: head)
        let tail = try content.piece(at: size - 2048)
        let lastLines = tail.split { $0 == 0x0A || $0 == 0x0D }.dropFirst().suffix(4)
        let mayEndInTotals = lastLines.contains { line in
            let label = line.split(separator: layout.dialect.separator).first ?? Data()
            return label.withBytes(TotalRows.isLabel)
        }
        // In TSV, only the whole file could tell how such a cell has to be written.
        let needsDialect =
            format.output == .tsv
            && rows.contains {
                $0.members.contains { $0.value.plainText.utf8.contains(where: "\t\n\r\\\"".utf8.contains) }
            }
        guard !mayEndInTotals, !needsDialect else { return nil }

        let lineEnd = Self.lineEnd(in: try content.piece(at: 0, upTo: Self.headSize), after: layout)
        var bytes = tail.last == 0x0A || tail.last == 0x0D ? [] : lineEnd
        let encoder = encoder(for: layout, names: layout.names)
        for row in rows {
            encoder.write(row, to: &bytes)
            bytes += lineEnd
        }
        return bytes
    }

    /// Reads the whole file. If all of it can stay, what is new is still only appended.
    private func edit(_ content: Content, isUTF8: Bool, adding batch: Batch, merge: RowMerge?) throws {
        var text = try content.text(options: options).whole(limit: options.limit)
        // A spreadsheet needs the mark to know that the file is Unicode.
        if !isUTF8 { text = Data("\u{FEFF}".utf8) + text }
        var reader = try SheetReader(
            Content(text), usualSeparator: format.usualSeparator, options: options, firstPieceSize: text.count)

        guard let layout = reader.layout, let stored = try reader.next() else {
            return try writeFirst(batch, merge: merge)
        }
        guard !stored.endsInTotals else { throw Failure(FormatProblem.addingBelowTotals) }
        let names = names(of: batch, after: layout.names)
        guard layout.heading != nil || names == layout.names else {
            throw Failure(FormatProblem.cannotAdd(to: "a table with no header, but rows of its columns A, B and so on"))
        }

        let added = try rows(of: batch, toFollow: stored)
        let plan =
            try merge?.under(names).plan(adding: added, to: stored.rows, in: locked.file) ?? (
                replacements: [:], additions: added
            )
        let edited = editing(text, layout: layout, places: reader.places, names: names, by: plan)
        let all = stored.rows.indices.map { plan.replacements[$0] ?? stored.rows[$0] } + plan.additions
        // A new cell can make the text look otherwise saved.
        guard try readsBack(edited, as: all, under: names) else { return try writeAnew(all, under: names) }
        guard !options.isTrial else { return }
        if isUTF8, edited.starts(with: text) { return try locked.append(Array(edited.dropFirst(text.count))) }
        try locked.file.replace { try $0.write(Data(edited)) }
    }

    private func editing(
        _ text: Data, layout: SheetLayout, places: [SheetPart.Place], names: [String],
        by plan: (replacements: [Int: JSON], additions: [JSON])
    ) -> [UInt8] {
        let encoder = encoder(for: layout, names: names)
        let separator = layout.dialect.separator
        var copied = layout.heading?.range.upperBound ?? layout.start.offset
        var result = Array(text[..<copied])
        let isWidened = names.count > layout.names.count
        if isWidened, let heading = layout.heading {
            // The new columns take the place of any empty ones that a spreadsheet saved beside the table.
            result.removeLast(heading.cellCount - layout.names.count)
            result.append(separator)
            encoder.write(names: Array(names.dropFirst(layout.names.count)), to: &result)
        }
        for (position, place) in places.enumerated() {
            result += text[copied..<place.range.lowerBound]
            if let row = plan.replacements[position] {
                encoder.write(row, to: &result)
            } else {
                result += text[place.range]
                result += repeatElement(separator, count: isWidened ? max(names.count - place.cellCount, 0) : 0)
            }
            copied = place.range.upperBound
        }
        let lineEnd = Self.lineEnd(in: text, after: layout)
        for row in plan.additions {
            result += lineEnd
            encoder.write(row, to: &result)
        }
        return result + (copied < text.count ? Array(text[copied...]) : lineEnd)
    }

    private func readsBack(_ text: [UInt8], as rows: [JSON], under names: [String]) throws -> Bool {
        let decoded = try? format.decode(Content(Data(text)))
        try Task.checkCancellation()
        guard let decoded, decoded.header == names else { return false }
        let reader = CellReader(names.map(JSONPath.init(key:)))
        return decoded.rows.elementsEqual(rows) { reader.texts(of: $0) == reader.texts(of: $1) }
    }

    /// The header, and after it the rows' columns that it lacks in any letter case.
    private func names(of batch: Batch, after header: [String]) -> [String] {
        header + batch.columns.map(\.description).filter { header.matching($0) == nil }.distinct()
    }

    /// The rows under the file's names, and with its decimal mark, so that a column keeps one notation.
    private func rows(of batch: Batch, toFollow stored: Decoded) throws -> [JSON] {
        let storedBatch = stored.batch
        let columns = batch.columns.map { path in
            let name = stored.header?.matching(path.description) ?? path.description
            let (own, theirs) = (
                Column(path, at: nil, survey: options.survey),
                Column(JSONPath(key: name), at: nil, survey: options.survey)
            )
            own.look(at: batch)
            theirs.look(at: storedBatch)
            return (name: name, own: own, mark: theirs.reading.kind == .numbers ? theirs.reading.notation.decimal : nil)
        }
        return try batch.rows.map { row in
            let cells = try columns.map { name, own, mark in
                (name, JSON(try own.reading.spelling(of: row.json[path: own.path], withDecimal: mark)))
            }
            return JSON(object: cells)
        }
    }

    private func encoder(for layout: SheetLayout, names: [String]) -> SheetEncoder {
        let flavour: SheetEncoder.Flavour =
            layout.dialect.honoursQuotes ? .quoted(separator: layout.dialect.separator) : .escaped
        return SheetEncoder(flavour, columns: names.map(JSONPath.init(key:)), options: options.writing)
    }

    private static func lineEnd(in text: Data, after layout: SheetLayout) -> [UInt8] {
        let rest = text.dropFirst(layout.heading?.range.upperBound ?? layout.start.offset).drop {
            $0 != 0x0A && $0 != 0x0D
        }
        return rest.starts(with: [0x0D, 0x0A]) ? [0x0D, 0x0A] : [rest.first ?? 0x0A]
    }
}
