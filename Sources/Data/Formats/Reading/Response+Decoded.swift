import Endpoints
import Essentials
import Failures
import JSON
import ModuleKit
import Platform
import Rows
import Text

extension Response {
    /// Servers send these for any file that they do not know.
    private static let vagueTypes: [String?] = [
        nil, "text/plain", "text/html", "application/octet-stream", "binary/octet-stream", "application/gzip",
        "application/x-gzip",
    ]

    /// The body as JSON if it is that, whatever it is called, and otherwise read by its media type or its address.
    package func decoded() throws -> Decoded {
        do {
            return try unpacked().decodedText()
        } catch let error where error is DecodingMistake || error is Gzip.Fault {
            throw Failure(FormatProblem.malformedAnswer(mediaType: mediaType ?? "it is named", reason: "\(error)"))
        } catch let error as JSONError where error.reason == .notUTF8 {
            throw Failure(FormatProblem.notInEncoding("utf-8"))
        }
    }

    private func unpacked() throws -> Response {
        guard Gzip.starts(body) else { return self }
        var plain = self
        plain.body = try Gzip.unpack(body, limit: min(MemoryBudget.room / 4, 1 << 30))
        return plain
    }

    private func decodedText() throws -> Decoded {
        if var live = LiveFormats.decoder(for: mediaType) {
            do {
                return Decoded(
                    rows: try live.values(adding: content.text(options: options).whole(limit: .max), isEnd: true))
            } catch let error as JSONError where error.reason != .notUTF8 {
                throw DecodingMistake(line: error.line, message: error.summary)
            }
        }
        let format = format
        do {
            let json = try JSON(parsingOneOrSeveral: content.text(options: options).whole(limit: .max))
            // A table of one cell, or a file of one line, can happen to be JSON.
            if let format, (format is SheetFormat && json.scalar != nil) || format is JSONLinesFormat {
                return try decoded(as: format)
            }
            return Decoded(json)
        } catch let error as JSONError {
            guard !body.isEmpty, !isPage else { throw error }
            if let format, !(format is JSONFormat) { return try decoded(as: format) }
            guard mediaType?.hasPrefix("text/") == true, mediaType != "text/html", !["{", "["].contains(start.first)
            else { throw error }
            guard let text = String(validating: try content.text(options: options).whole(limit: .max), as: UTF8.self)
            else {
                throw Failure(FormatProblem.notInEncoding("utf-8"))
            }
            return Decoded(["text": JSON(text)] as JSON)
        }
    }

    private func decoded(as format: any TableFormat) throws -> Decoded {
        guard format is XMLFormat else { return try format.decode(content, options: options) }
        return Decoded(xml: try XMLFormat.document(in: content, options: options), at: url)
    }

    private var content: Content { Content(body, declaredEncoding: charset) }

    private var options: TableOptions {
        var options = TableOptions()
        options.limit = .max
        if headers["Content-Type"]?.lowercased().contains("header=absent") == true { options.hasHeader = false }
        return options
    }

    /// The format that its type names. With a vague type, it is the feed that it is, or what its address ends in.
    private var format: (any TableFormat)? {
        let readable = TextFormats.all.able(to: .reading)
        guard !Self.vagueTypes.contains(mediaType) else {
            let isFeed = start.hasPrefix("<") && ["<rss", "<feed", "<rdf:rdf"].contains { start.contains($0) }
            return isFeed ? TextFormats.xml : url.flatMap { readable.format(of: File($0.path())) }
        }
        let type = mediaType ?? ""
        let isXML = type.hasPrefix("application/") && type.hasSuffix("+xml") && !type.contains("html")
        return isXML ? TextFormats.xml : readable.first { $0.mediaTypes.contains(type) }
    }

    private var start: String {
        String(decoding: body.prefix(1000), as: UTF8.self).lowercased().trimmingPrefix("\u{FEFF}").trimmed
    }

    /// A login page may come under any name.
    private var isPage: Bool {
        let isMarkupAsHTML = mediaType?.contains("html") == true && start.hasPrefix("<") && !(format is XMLFormat)
        return isMarkupAsHTML || start.hasPrefix("<!doctype html") || start.hasPrefix("<html")
    }
}

extension Decoded {
    /// The rows at a path, or else those that the format gives.
    package func page(rowsAt path: JSONPath?) throws -> Page<JSON> {
        var page = try path.map { Page(try rows(at: $0)) } ?? (isRecord ? Page(record: rows[0]) : Page(rows))
        page.envelope = whole
        page.header = path == nil ? header : nil
        page.separator = path == nil ? separator : nil
        page.remarks = notes
        page.isUndescribed = true
        return page
    }

    private func rows(at path: JSONPath) throws -> [JSON] {
        let json = whole ?? JSON(array: rows)
        if let rows = try? json.rows(at: path) { return rows }
        let lists = PathCatalog([Row(json)]).entries.filter { $0.kinds.contains("array") }.map(\.path)
        let typed = path.description
        throw Failure(FormatProblem.noRows(at: typed), suggestion: lists.nearest(to: typed) ?? lists.first)
    }
}
