import Checker
import Endpoints
import Failures
import Formats
import JSON
import Language
import ModuleKit
import Registry
import Rows
import Text
import Values

/// Expansions in the parts of a request, where a server's text must stay text.
extension Expander {
    /// An address, in which an expansion stays within its part. Those that start it are taken as they are.
    package func expandAddress(_ word: Word, row: CurrentRow?) throws -> String {
        var address = ""
        var hasOwnText = false
        for part in word.parts {
            let piece = Word(parts: [part], span: word.span)
            let text = try expand(piece, row: row)
            let isExpansion = piece.hasExpansions
            address +=
                hasOwnText && isExpansion
                ? try Self.encoded(text, isInQuery: address.contains("?"), at: word.span) : text
            hasOwnText = hasOwnText || (!isExpansion && !text.isEmpty)
        }
        return address
    }

    /// The JSON of `name:=`. A field is one value as it stands, and a variable's text is read as JSON.
    func expandJSON(_ word: Word, row: CurrentRow?) throws -> String {
        guard let expansion = word.onlyExpansion, isField(expansion) else { return try expand(word, row: row) }
        if case .currentRow(let path) = expansion, let row { return try row.typedValue(at: path).description }
        let value = try value(of: expansion, row: row, at: word.span)
        guard value.kind == .string, let (results, path) = try source(of: expansion),
            let reading = try results.numericColumns(among: [JSONPath(path)], survey: survey)[path]
        else { return value.description }
        return try reading.typed(value).description
    }

    /// The results and the column that a field is in.
    private func source(of expansion: Expansion) throws -> (results: Batch, path: String)? {
        switch expansion {
        case .row(_, let path?), .currentRow(let path): return (try memory.results(), path)
        case .row, .environment: return nil
        case .named(let name, let suffix, _):
            let afterNumber = suffix.dropFirst().drop(while: \.isNumber)
            guard let results = try keptIfAny(name),
                let path = (afterNumber.first == "." ? afterNumber : suffix[...]).asPath
            else { return nil }
            return (results, path)
        }
    }

    /// What an expansion may do depends on where its word goes.
    func expand(_ word: Word, of call: Call, row: CurrentRow? = nil) throws -> String {
        if call.has(.takesCurlWords) { return try expandCurlWord(word, of: call, row: row) }
        guard word.keyword == nil, let binding = call.bindings.first(where: { $0.words.first?.span == word.span })
        else {
            return try expand(word, row: row)
        }
        let isAddress =
            call.isRequest && call.form != .declared && !binding.isFree && ["url", "path"].contains(binding.name)
        switch binding.form {
        case .json: return try expandJSON(word, row: row)
        case .upload: return try expandPath(word, row: row)
        case .text where binding.parameter.kind.shape == .file: return try expandPath(word, row: row)
        case .text: return isAddress ? try expandAddress(word, row: row) : try expand(word, row: row)
        }
    }

    /// A file's name, in which no field can lead out of the folder that was typed before it.
    func expandPath(_ word: Word, row: CurrentRow?) throws -> String {
        let path = try expand(word, row: row)
        if let typed = try textBeforeFields(in: word, row: row) {
            try Self.check(path, staysInFolderOf: typed, at: word.span)
        }
        return path
    }

    /// A word of `curl`, in which no field can be an option, name a file, or lead out of a folder.
    private func expandCurlWord(_ word: Word, of call: Call, row: CurrentRow?) throws -> String {
        let text = try expand(word, row: row)
        guard let typed = try textBeforeFields(in: word, row: row) else { return text }
        let previous = try call.operandWords.prefix { $0.span != word.span }.last.map { try expand($0, row: row) } ?? ""
        let fields = String(decoding: text.utf8.dropFirst(typed.utf8.count), as: UTF8.self)
        guard !CurlLine.wouldObey(fields, after: typed, following: previous) else {
            throw Failure(RunProblem.curlWouldObey(fields), at: word.span)
        }
        if let name = typed.wholeMatch(of: /[^=@]*=?[@<](.*)/)?.1 {
            try Self.check(name + fields, staysInFolderOf: String(name), at: word.span)
        }
        return text
    }

    /// What the user has put before the first text from a server; `nil` if the word has none.
    private func textBeforeFields(in word: Word, row: CurrentRow?) throws -> String? {
        let typed = word.parts.prefix {
            if case .expansion(let expansion) = $0 { !isFromServer(expansion) } else { true }
        }
        return typed.count < word.parts.count ? try expand(Word(parts: Array(typed), span: word.span), row: row) : nil
    }

    private static func check(_ path: String, staysInFolderOf typed: String, at span: Span) throws {
        let folderLength = Array(typed.utf8).lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
        let rest = Array(path.utf8.dropFirst(folderLength))
        let climbs = rest.split(separator: UInt8(ascii: "/")).contains(ArraySlice("..".utf8))
        let startsElsewhere = typed.isEmpty && (rest.first.map("/~".utf8.contains) ?? true)
        guard !climbs, !startsElsewhere, !rest.contains(0) else {
            throw Failure(RunProblem.leavesFolder(path), at: span)
        }
    }

    /// Whether it is a field, or a command's parameter that was given one.
    func isFromServer(_ expansion: Expansion) -> Bool {
        if case .named(let name, _, _) = expansion, case .field? = memory.variable(name) { return true }
        return if case .environment = expansion { false } else { isField(expansion) }
    }

    /// Whether its text comes from a row, and so from a server, not from a variable.
    private func isField(_ expansion: Expansion) -> Bool {
        guard case .named(let name, _, _) = expansion else { return true }
        return if case .results? = memory.variable(name) { true } else { false }
    }

    private static func encoded(_ text: String, isInQuery: Bool, at span: Span) throws -> String {
        guard !isInQuery else { return text.percentEncoded() }
        guard !text.isEmpty, !text.split(separator: "/").contains(where: { $0 == "." || $0 == ".." }) else {
            throw Failure(UsageProblem.badPathPart(text), at: span)
        }
        // A slash is kept, so that `repos/$.full_name` works.
        return text.percentEncoded(keeping: "/:")
    }
}
