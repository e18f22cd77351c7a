import Checker
import Essentials
import Failures
import Formats
import JSON
import ModuleKit
import Platform
import Rows
import Runtime
import SQLite
import Text

extension Verb {
    static let load: Verb = .init(
        name: "load", summary: "Read rows from files",
        notes: "Cells of CSV and TSV load as strings, so leading zeros stay. The separator is found from the file, and "
            + "empty rows, comments and a title above the header are passed over. Several files give their rows one after "
            + "the other, and - reads JSON, JSON Lines or CSV from standard input.",
        parameters: [
            .operand(
                "file", .file, "A file that ends in \(loadableEndings.map { "." + $0 }.joined(separator: ", "))",
                [.required, .repeatable]),
            .table,
        ],
        traits: .makesResults, examples: ["github repos mira-example | save repos.csv", "load repos.csv"],
        check: { operands, _ in
            try operands.checkTable()
            for file in operands.all("file") where file.text != "-" && !File(file.text).isDatabase {
                _ = try decoder(for: file)
            }
        },
        action: .reachOut { stage, gate in
            let files = stage.operands.all("file")
            // Asked now, so that a dry run can skip the whole stage.
            for file in files { _ = try gate.fileToRead(named: file.text) }
            guard files.count > 1 else { return .rows(try rows(of: files[0], in: stage, through: gate)) }
            return .rows(
                RowStream(oneAfterAnother: files.map { file in { try rows(of: file, in: stage, through: gate) } }))
        })

    private static let loadableEndings: [String] = RowDecoder.all.compactMap(\.extensions.first) + ["db"]

    private static func decoder(for file: Operand) throws -> RowDecoder {
        guard let decoder = RowDecoder.forFile(File(file.text)) else {
            throw Failure.unknownFileType(file, among: loadableEndings)
        }
        return decoder
    }

    private static func rows(of operand: Operand, in stage: Invocation, through gate: Gate) throws -> RowStream {
        guard operand.text != "-" else {
            return RowStream(try rows(ofInput: gate.standardInput(), in: stage, at: operand.span))
        }
        let file = try gate.fileToRead(named: operand.text)
        guard !file.isDatabase else {
            do {
                return RowStream(
                    try StoredTable.load(stage.operands["table"]?.text ?? StoredTable.usualName, from: file)
                        ?? Results([]))
            } catch {
                throw Failure(wrapping: error, at: operand.span)
            }
        }
        let decoder = try decoder(for: operand)
        let rows = try RowStream(reading: file, with: decoder, limit: stage.settings.maximumBody, at: operand.span) {
            stage.remark(on: $0, in: file.path)
        }
        guard decoder.makeStreamDecoder != nil else { return rows }
        var count = 0
        return rows.map { page in
            count += page.rows.count
            if page.isLast, count == 1, page.rows.first?.json[0].kind == .object {
                stage.notices.warn(
                    "\(file.path) holds one array, which is one row; as a .json file it gives its elements")
            }
            return page
        }
    }

    private static func rows(ofInput data: Data, in stage: Invocation, at span: Span?) throws -> Results {
        let name = "standard input"
        do {
            guard let text = String(validating: data, as: UTF8.self) else { throw FileError.notText(File(name)) }
            let decoded = try RowDecoder.forContent(text).decode(text)
            stage.remark(on: decoded, in: name)
            var results = decoded.results
            results.origin = name
            return results
        } catch {
            throw Failure(decoding: error, in: name, at: span)
        }
    }
}

extension Invocation {
    fileprivate func remark(on decoded: Decoded, in name: String) {
        decoded.notes.forEach(notices.note)
        for doubt in decoded.doubts { notices.warn("in \(name), " + doubt) }
    }
}

extension Failure {
    static func unknownFileType(_ file: Operand, among endings: [String]) -> Failure {
        let typed = File(file.text).lowercasedExtension
        let suggestion = endings.nearest(to: typed).map { String(file.text.dropLast(typed.count)) + $0 }
        return Failure(SystemProblem.unknownFileType(among: endings), at: file.span, suggestion: suggestion)
    }
}

extension RowStream {
    /// The rows of several streams, each of which is opened when the one before has ended.
    fileprivate convenience init(oneAfterAnother openers: [() throws -> RowStream]) {
        var waiting = openers[...]
        var current: RowStream?
        var headings = KeyUnion()
        self.init {
            let stream = try current ?? waiting.popFirst()?()
            var page = try await stream?.next() ?? Results([])
            page = page.respellingHeadings(as: headings.paths.map(\.description))
            current = page.isLast ? nil : stream
            // No one file's header gives the columns of all.
            headings.add(keys: exchange(&page.ownColumns, with: []).map(\.description))
            page.declaredPaths = headings.paths
            page.formerKeys = headings.paths
            page.isRecord = false
            page.isLast = page.isLast && waiting.isEmpty
            page.origin = openers.count.counted("file")
            return page
        }
    }
}
