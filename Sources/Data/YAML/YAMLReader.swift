import CYaml
import Essentials
import JSON

extension JSON {
    /// Reads YAML, or JSON, which is quicker and stricter. Each value keeps its ``line``.
    package init(document text: String) throws(DocumentError) {
        let first = text.utf8.first { $0 > 0x20 }
        do {
            try self.init(parsing: text)
        } catch let error where first == UInt8(ascii: "{") || error.reason == .tooDeep {
            // YAML can start with a brace too, but if this is neither, JSON's complaint is the likelier.
            guard error.reason != .tooDeep, let yaml = try? YAMLReader.read(text) else {
                throw DocumentError(line: error.line, error.summary)
            }
            self = yaml
        } catch {
            self = try YAMLReader.read(text)
        }
    }
}

/// Builds values from libyaml's events.
private struct YAMLReader {
    /// How much all aliases together may add, in bytes. A few lines of them could otherwise make gigabytes.
    static let aliasLimit: Int = 32 << 20

    private struct Collection {
        let line: Int
        let anchor: String?
        var children: [Node] = []
    }

    private var open: [Collection] = [Collection(line: 1, anchor: nil)]
    private var anchors: [String: Node] = [:]
    private var aliasWeight: Int = 0

    static func read(_ text: String) throws(DocumentError) -> JSON {
        var text = text
        let root = try text.withUTF8 { bytes in Result { () throws(DocumentError) in try parse(bytes) } }.get()
        var bytes: [UInt8] = []
        var line = 1
        root?.write(to: &bytes, line: &line)
        do {
            return bytes.isEmpty ? .null : try JSON(parsing: .init(bytes))
        } catch {
            throw DocumentError(line: error.line, error.summary)
        }
    }

    private static func parse(_ bytes: UnsafeBufferPointer<UInt8>) throws(DocumentError) -> Node? {
        guard let start = bytes.baseAddress else { return nil }
        // The parser points at itself, so it must not move.
        let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
        yaml_parser_initialize(parser)
        defer {
            yaml_parser_delete(parser)
            parser.deallocate()
        }
        yaml_parser_set_input_string(parser, start, bytes.count)
        var reader = YAMLReader()
        var event = yaml_event_t()
        while true {
            guard yaml_parser_parse(parser, &event) == 1 else { throw complaint(of: parser.pointee, in: bytes) }
            defer { yaml_event_delete(&event) }
            if event.type == YAML_STREAM_END_EVENT { break }
            try reader.take(event)
        }
        let documents = reader.open[0].children.filter { $0.text != "" }
        guard documents.count <= 1 else {
            throw DocumentError(line: documents[1].line, "a second YAML document starts here")
        }
        return documents.first
    }

    private static func complaint(of parser: yaml_parser_t, in bytes: UnsafeBufferPointer<UInt8>) -> DocumentError {
        let line =
            parser.error == YAML_READER_ERROR
            ? bytes.prefix(parser.problem_offset).count { $0 == 0x0A } : parser.problem_mark.line
        let words = [parser.problem, parser.context].compactMap { $0.map { String(cString: $0) } }.joined(
            separator: " ")
        // The mark counts characters, not bytes.
        let hasTab =
            String(decoding: bytes, as: UTF8.self).unicodeScalars.dropFirst(parser.problem_mark.index).first == "\t"
        guard !hasTab || !words.contains("block scalar") else {
            return DocumentError(
                line: line + 1, "a block of text that starts with a tab cannot be read; put the text in quotes")
        }
        return DocumentError(
            line: line + 1, "this is not valid YAML: " + (hasTab ? "indent with spaces, not tabs" : words))
    }

    private mutating func take(_ event: yaml_event_t) throws(DocumentError) {
        func name(_ anchor: UnsafeMutablePointer<UInt8>?) -> String? { anchor.map { String(cString: $0) } }
        let line = event.start_mark.line + 1
        switch event.type {
        case YAML_SCALAR_EVENT:
            let scalar = event.data.scalar
            let text = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
            try add(Node(.scalar(text, isPlain: scalar.plain_implicit == 1), line: line), anchor: name(scalar.anchor))
        case YAML_ALIAS_EVENT:
            guard let node = name(event.data.alias.anchor).flatMap({ anchors[$0] }) else {
                throw DocumentError(line: line, "this alias has no anchor that ends before it")
            }
            aliasWeight += node.weight
            guard aliasWeight <= Self.aliasLimit else {
                throw DocumentError(line: line, "aliases expand past the limit of \(Self.aliasLimit >> 20) MB")
            }
            try add(node, anchor: nil)
        case YAML_SEQUENCE_START_EVENT, YAML_MAPPING_START_EVENT:
            try checkDepth(adding: 1, line: line)
            let anchor =
                event.type == YAML_MAPPING_START_EVENT
                ? event.data.mapping_start.anchor : event.data.sequence_start.anchor
            open.append(Collection(line: line, anchor: name(anchor)))
        case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
            let done = open.removeLast()
            let content: Node.Content =
                event.type == YAML_MAPPING_END_EVENT
                ? .mapping(try Self.pairs(done.children)) : .sequence(done.children)
            try add(Node(content, line: done.line), anchor: done.anchor)
        default: break
        }
    }

    private mutating func add(_ node: Node, anchor: String?) throws(DocumentError) {
        try checkDepth(adding: node.height, line: node.line)
        if let anchor { anchors[anchor] = node }
        open[open.count - 1].children.append(node)
    }

    private func checkDepth(adding height: Int, line: Int) throws(DocumentError) {
        guard open.count - 1 + height > JSON.maximumDepth else { return }
        throw DocumentError(line: line, "the YAML is nested deeper than \(JSON.maximumDepth) levels")
    }

    /// Pairs keys with values, and splices in those of any `<<` that the mapping does not have itself.
    private static func pairs(_ children: [Node]) throws(DocumentError) -> [(key: Node, value: Node)] {
        let pairs = stride(from: 0, to: children.count - 1, by: 2).map { (key: children[$0], value: children[$0 + 1]) }
        if let pair = pairs.first(where: { $0.key.text == nil }) {
            throw DocumentError(
                line: pair.key.line, "a key must be text; put quotes around a value that starts with { or [")
        }
        guard pairs.contains(where: { $0.key.text == "<<" }) else { return pairs }
        var taken = Set(pairs.map(\.key.text))
        func merged(_ source: Node) -> [(key: Node, value: Node)] {
            switch source.content {
            case .mapping(let more): more.filter { taken.insert($0.key.text).inserted }
            case .sequence(let sources): sources.flatMap(merged)
            case .scalar: []
            }
        }
        return pairs.flatMap { $0.key.text == "<<" && $0.value.text == nil ? merged($0.value) : [$0] }
    }
}
