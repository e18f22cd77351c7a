import CYaml
import JSON

extension JSON {
    /// The value as YAML. `isInline` picks, by the keys that lead to it, each collection that goes on one line.
    package func yaml(isInline: @escaping ([String]) -> Bool) -> String {
        let writer = YAMLWriter(isInline: isInline)
        writer.writeDocument(self)
        return String(decoding: writer.output, as: UTF8.self)
    }
}

/// Feeds libyaml's emitter, which knows when a scalar needs quotes.
private final class YAMLWriter {
    private(set) var output: [UInt8] = []
    private let emitter: UnsafeMutablePointer<yaml_emitter_t> = .allocate(capacity: 1)
    private let isInline: ([String]) -> Bool

    init(isInline: @escaping ([String]) -> Bool) {
        self.isInline = isInline
        yaml_emitter_initialize(emitter)
        yaml_emitter_set_unicode(emitter, 1)
        yaml_emitter_set_width(emitter, -1)
        let receive: @convention(c) (UnsafeMutableRawPointer?, UnsafeMutablePointer<UInt8>?, Int) -> Int32 = {
            guard let context = $0 else { return 0 }
            Unmanaged<YAMLWriter>.fromOpaque(context).takeUnretainedValue().output += UnsafeBufferPointer(
                start: $1, count: $2)
            return 1
        }
        yaml_emitter_set_output(emitter, receive, Unmanaged.passUnretained(self).toOpaque())
    }

    deinit {
        yaml_emitter_delete(emitter)
        emitter.deallocate()
    }

    func writeDocument(_ value: JSON) {
        emit { yaml_stream_start_event_initialize($0, YAML_UTF8_ENCODING) }
        emit { yaml_document_start_event_initialize($0, nil, nil, nil, 1) }
        write(value, at: [])
        emit { yaml_document_end_event_initialize($0, 1) }
        emit(yaml_stream_end_event_initialize)
    }

    private func write(_ value: JSON, at keys: [String]) {
        switch value.kind {
        case .array:
            let style = isInline(keys) ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE
            emit { yaml_sequence_start_event_initialize($0, nil, nil, 1, style) }
            for element in value.elements { write(element, at: keys) }
            emit(yaml_sequence_end_event_initialize)
        case .object:
            let style = isInline(keys) ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE
            emit { yaml_mapping_start_event_initialize($0, nil, nil, 1, style) }
            for (key, member) in value.members {
                write(key, isString: true)
                write(member, at: keys + [key])
            }
            emit(yaml_mapping_end_event_initialize)
        default:
            write(value.scalar ?? "null", isString: value.kind == .string)
        }
    }

    private func write(_ text: String, isString: Bool) {
        // Other readers of YAML would take `2024-04-03` for a date.
        let style =
            isString && (Node.literal(text) != nil || text.first?.isNumber == true)
            ? YAML_SINGLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE
        emit { yaml_scalar_event_initialize($0, nil, nil, text, Int32(clamping: text.utf8.count), 1, 1, style) }
    }

    private func emit(_ initialize: (UnsafeMutablePointer<yaml_event_t>?) -> Int32) {
        var event = yaml_event_t()
        if initialize(&event) == 1 { yaml_emitter_emit(emitter, &event) }
    }
}
