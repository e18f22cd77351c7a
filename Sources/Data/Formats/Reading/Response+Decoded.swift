import Endpoints
import Failures
import JSON
import ModuleKit
import Rows
import Text

extension Response {
    /// The body as JSON if it is that, whatever it is called, and otherwise read by its media type.
    package func decoded() throws -> Decoded {
        let decoder = RowDecoder.forMediaType(mediaType)
        if let decoder, decoder.makeStreamDecoder != nil { return try decoded(by: decoder) }
        do {
            let json = try json()
            // A table of one cell can happen to be JSON.
            if let decoder, decoder.isTable, json.scalar != nil { return try decoded(by: decoder) }
            return Decoded(json)
        } catch {
            guard !body.isEmpty, !isHTML else { throw error }
            if let decoder, decoder.extensions != RowDecoder.json.extensions { return try decoded(by: decoder) }
            guard mediaType?.hasPrefix("text/") == true, let text = try? text(),
                !["{", "["].contains(text.first { !$0.isWhitespace })
            else { throw error }
            return Decoded(["text": JSON(text)] as JSON)
        }
    }

    private var start: String { String(decoding: body.prefix(200), as: UTF8.self).lowercased().trimmed }

    /// A login page may come under any name.
    private var isHTML: Bool {
        mediaType?.contains("html") == true || start.hasPrefix("<!doctype html") || start.hasPrefix("<html")
    }

    /// The character set that a byte-order mark names, or the first line of an XML document.
    private var declaredCharset: String? {
        if body.starts(with: [0xFF, 0xFE]) || body.starts(with: [0xFE, 0xFF]) { return "utf-16" }
        return start.prefixMatch(of: /<\?xml[^>]*encoding\s*=\s*["']([^"']+)/).map { String($0.1) }
    }

    private func decoded(by decoder: RowDecoder) throws -> Decoded {
        let ownCharset = charset == nil ? declaredCharset : nil
        let text = try ownCharset.flatMap { String(body, charset: $0) } ?? text()
        do {
            return try decoder.decode(text)
        } catch {
            throw Failure(RequestProblem.malformedAnswer(mediaType: mediaType ?? "", reason: "\(error)"))
        }
    }
}

extension Decoded {
    /// The rows at a path, or else those that the format gives.
    package func page(rowsAt path: JSONPath?) throws -> Page<JSON> {
        var page = try path.map { Page(try rows(at: $0)) } ?? (isRecord ? Page(record: rows[0]) : Page(rows))
        page.envelope = whole
        page.header = path == nil ? header : nil
        page.note = (notes + doubts).joinedIfAny(" ")
        page.isUndescribed = true
        return page
    }

    private func rows(at path: JSONPath) throws -> [JSON] {
        let json = whole ?? JSON(array: rows)
        if let rows = try? json.rows(at: path) { return rows }
        let lists = PathCatalog([Record(json)]).entries.filter { $0.kinds.contains("array") }.map(\.path)
        let typed = path.description
        throw Failure(RequestProblem.noRows(at: typed), suggestion: lists.nearest(to: typed) ?? lists.first)
    }
}
