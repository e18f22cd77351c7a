import Endpoints
import Essentials
import JSON
import Language
import ModuleKit
import Text

extension Context {
    /// A word's text. What an expansion gives is never read again. `row` is what `$.` means within `each`.
    func expand(_ word: Word, row: (any Model)? = nil) throws -> String {
        try word.text { expansion in
            switch expansion {
            case .row(let number, let path):
                let results = try results()
                return try text(of: results.row(number, at: word.span), at: path, in: results, word.span)
            case .currentRow(let path):
                let results = try results()
                guard let row = row ?? (results.rows.count == 1 ? results.rows[0] : nil) else {
                    throw Failure.mistake(
                        "$. means the only row, and there are \(results.rows.count)", at: word.span,
                        advice: "Name a row, as in $1.\(path), or use `each`.")
                }
                return try text(of: row, at: path, in: results, word.span)
            case .named(let name, let suffix, let isBraced):
                return try text(ofVariable: name, suffix: suffix, isBraced: isBraced, word.span)
            }
        }
    }

    /// An address, in which an expansion stays within its part. Those that start it are taken as they are.
    func expandAddress(_ word: Word, row: (any Model)?) throws -> String {
        var address = ""
        var hasOwnText = false
        for part in word.parts {
            var piece = word
            piece.parts = [part]
            let text = try expand(piece, row: row)
            guard hasOwnText, !piece.expansions.isEmpty else {
                hasOwnText = hasOwnText || (piece.expansions.isEmpty && !text.isEmpty)
                address += text
                continue
            }
            let isInQuery = address.contains("?")
            guard isInQuery || !(text.isEmpty || text.split(separator: "/").contains { $0 == "." || $0 == ".." }) else {
                throw Failure.mistake(
                    "a part of the URL's path cannot be \(text.isEmpty ? "empty" : "`\(text)`")", at: word.span)
            }
            // A slash is kept, so that `repos/$.full_name` works.
            address += text.percentEncoded(keeping: isInQuery ? "" : "/:")
        }
        return address
    }

    private func text(ofVariable name: String, suffix: String, isBraced: Bool, _ span: Span) throws -> String {
        trace.readsVariables.insert(name)
        switch workspace.variables[name] {
        case nil:
            throw Failure.unknownVariable(name, among: workspace.variables.keys, at: span)
        case .unsent:
            throw Stop.unsent
        case .text(let text):
            guard !isBraced || suffix.isEmpty else {
                throw Failure.mistake("$\(name) is text, and has no fields", at: span)
            }
            return text + suffix
        case .results(let results):
            let head = suffix.dropFirst().prefix { $0 != "." }
            let number = Int(String(head).withASCIIDigits)
            guard number != nil || (results.rows.count == 1 && !suffix.isEmpty) else {
                throw Failure.mistake(
                    "$\(name) holds results; name a row and a field, "
                        + "as in $\(name).1.\(results.columns.first ?? "name")",
                    at: span)
            }
            let path = number == nil ? suffix[...] : suffix[head.endIndex...]
            let row = try results.row(number ?? 1, at: span)
            return try text(
                of: row, at: path.isEmpty ? nil : String(path.hasPrefix(".\"") ? path : path.dropFirst()), in: results,
                span)
        }
    }

    private func text(of row: any Model, at path: String?, in results: Results, _ span: Span) throws -> String {
        // Looking in the row first spares `each` a search of all rows for every one of them.
        let value =
            try path.map { try JSONPath($0).value(in: row.json) ?? row.json[path: results.path($0, at: span)] }
            ?? row.json
        return value.scalar ?? (value.kind == .null ? "" : value.description)
    }
}
