import Essentials
import Failures
import JSON
import Text

/// The whole rows in some of a sheet's bytes. Every cell becomes a string, so leading zeros stay.
struct SheetPart: Sendable {
    /// Where a row stands in the bytes.
    typealias Place = (range: Range<Int>, cellCount: Int)

    private(set) var rows: [JSON] = []
    /// Where the rows end, and how many lines they take.
    private(set) var end: Int
    private(set) var lineCount: Int = 0
    /// Its empty rows, and those of them that stand above one of its rows.
    private(set) var gaps: (all: Int, inner: Int) = (0, 0)
    /// Only in the last part: the positions of the rows that are labelled as totals, and the places of all.
    private(set) var labelled: [Int] = []
    private(set) var places: [Place] = []

    /// - Parameter start: Its line names a row in a mistake, and tells the header.
    init(in bytes: Bytes, from start: (offset: Int, line: Int), by layout: SheetLayout, isLast: Bool) throws {
        end = start.offset
        let builder = JSONBuilder(expectedSize: bytes.count * 3 / 2)
        let keys = layout.names.map(builder.key)
        let headingLine = layout.heading == nil ? nil : layout.start.line
        var scanner = layout.dialect.scanner(of: bytes, from: start.offset, line: start.line)
        while scanner.advance(), isLast || !scanner.mayBeUnfinished {
            (end, lineCount) = (scanner.position, scanner.nextLine - start.line)
            try layout.check(scanner)
            guard scanner.line != headingLine else { continue }
            guard layout.isRow(scanner) else {
                gaps.all += 1
                continue
            }
            gaps.inner = gaps.all
            if isLast {
                if layout.isLabelledAsTotal(scanner) { labelled.append(places.count) }
                places.append((scanner.range, scanner.fields.count))
            }
            layout.add(scanner, under: keys, to: builder)
        }
        guard Bytes(rebasing: bytes[..<end]).isUTF8 else { throw Failure(FormatProblem.notInEncoding("utf-8")) }
        rows = try builder.finish()
    }
}

extension SheetLayout {
    fileprivate func add(_ record: RecordScanner, under keys: [JSONBuilder.Key], to builder: JSONBuilder) {
        builder.addObject {
            for position in keys.indices {
                let field = position < record.fields.count ? record.fields[position] : .init(range: 0..<0)
                record.withText(of: field) { text in
                    withMeaning(of: text, isQuoted: field.isQuoted) {
                        builder.add(keys[position], string: $0, isPlain: field.isPlain)
                    }
                }
            }
        }
    }

    fileprivate func check(_ record: RecordScanner) throws {
        guard !record.hasBadQuote else {
            let message = "a quote is not closed at the end of its cell; write \"\" for one inside"
            throw DecodingMistake(line: record.line, message: message)
        }
        guard record.fields.count > names.count, let last = record.fields.lastIndex(where: record.isFilled),
            last >= names.count
        else { return }
        throw Self.tooWide(line: record.line, cells: last + 1, forLine: start.line, naming: names.count)
    }

    /// apish marks a blank row of CSV by quoting one cell. In TSV, a row's spaces can show that it is one.
    fileprivate func isRow(_ record: RecordScanner) -> Bool {
        if record.fields.contains(where: record.isFilled) { return true }
        let quoted = record.fields.count(where: \.isQuoted)
        let holdsSpaces = record.fields.count == names.count && record.fields.contains { !$0.range.isEmpty }
        return quoted == 1 || (holdsSpaces && (dialect.separator == 0x09 || quoted > 0))
    }

    fileprivate func isLabelledAsTotal(_ record: RecordScanner) -> Bool {
        guard let label = record.fields.first(where: record.isFilled) else { return false }
        return record.withText(of: label) { TotalRows.isLabel($0) && !isMarked(label, text: $0) }
    }
}

extension RecordScanner {
    fileprivate func isFilled(_ field: Field) -> Bool { bytes[field.range].contains { $0 > 0x20 } }
}

extension Bytes {
    fileprivate var isUTF8: Bool { reduce(0, |) < 0x80 || String(validating: self, as: UTF8.self) != nil }
}

extension Data {
    func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
        try withUnsafeBytes { try body($0.assumingMemoryBound(to: UInt8.self)) }
    }
}
