import Essentials
import JSON
import Rows

/// Makes a row of `event`, `id` and `data` of each server-sent event. Data that is a JSON object or array stays one.
package struct EventParser: StreamDecoder {
    private var line: [UInt8] = []
    private var data: [UInt8]?
    private var name: String?
    /// An id holds for the events after it too.
    private var id: String?
    private var lineNumber: Int = 1
    private var followsReturn: Bool = false

    package init() {}

    package var heldBytes: Int { line.count + (data?.count ?? 0) }

    package mutating func values(adding bytes: Data, isEnd: Bool) throws -> [JSON] {
        var events: [JSON] = []
        for byte in bytes {
            let endsPair = exchange(&followsReturn, with: byte == 0x0D) && byte == 0x0A
            if endsPair { continue }
            if byte == 0x0A || byte == 0x0D { events += endLine() } else { line.append(byte) }
        }
        // As the standard has it, an event that no empty line has ended is dropped.
        return events
    }

    private mutating func endLine() -> [JSON] {
        var text = exchange(&line, with: [])[...]
        if lineNumber == 1, text.starts(with: "\u{FEFF}".utf8) { text.removeFirst(3) }
        lineNumber += 1
        guard !text.isEmpty else { return endEvent() }
        let field = text.prefix { $0 != UInt8(ascii: ":") }
        var value = text.dropFirst(field.count + 1)
        if value.first == UInt8(ascii: " ") { value.removeFirst() }
        switch String(decoding: field, as: UTF8.self) {
        case "event": name = String(decoding: value, as: UTF8.self)
        case "id": id = String(decoding: value, as: UTF8.self)
        case "data" where data == nil: data = Array(value)
        case "data": data?.append(contentsOf: [0x0A] + value)
        default: break
        }
        return []
    }

    private mutating func endEvent() -> [JSON] {
        let name = exchange(&name, with: nil)
        guard let bytes = exchange(&data, with: nil) else { return [] }
        let structure = (try? JSON(parsing: Data(bytes))).flatMap { [.object, .array].contains($0.kind) ? $0 : nil }
        let content = structure ?? JSON(String(decoding: bytes, as: UTF8.self))
        return [["event": JSON(name.flatMap { $0.isEmpty ? nil : $0 } ?? "message"), "id": JSON(id), "data": content]]
    }
}
