import JSON
import Text
import Time

extension Reading {
    /// Appends bytes that are the same for all cells that are one key in a group, and none for an empty cell.
    ///
    /// A string is a key as it is spelt, so `3.1` and `3.10` are two. The numbers `7` and `7.0` and the string `7` are
    /// one, and so are two spellings of one moment.
    ///
    /// - Parameter acrossSources: Also takes the string `7.0` for 7, as a file of another program may have it.
    package func appendKey(of cell: Cell, to key: inout [UInt8], acrossSources: Bool = false) {
        switch cell.kind {
        case .null: break
        case .array, .object: if cell.bytes.count > 2 { key += cell.json.contents }
        case .boolean: key += cell.bytes
        case .number where cell.bytes.isShortestSpelling: key += cell.bytes
        case .number: Number(plain: cell.bytes)?.write(to: &key)
        case .string: appendKey(ofString: cell, to: &key, acrossSources: acrossSources)
        }
    }

    private func appendKey(ofString cell: Cell, to key: inout [UInt8], acrossSources: Bool) {
        let text = cell.bytes
        if kind.isFigures, text.withFigureText(\.isMissingMark) { return }
        if kind == .dates, case .moment(let moment)? = try? figure(of: cell) {
            // No text has this byte.
            key.append(0xFF)
            return key.append(bigEndian: moment.nanosecondsSince1970)
        }
        if kind == .truths, let truth = text.truth { return key += String(truth).utf8 }
        let isWholeWithPoint = acrossSources && text.suffix(2).elementsEqual(".0".utf8) && Number(plain: text) != nil
        key += isWholeWithPoint ? Bytes(rebasing: text.dropLast(2)) : text
    }
}

extension Bytes {
    /// For a JSON number: whether it is spelt as ``Number/description`` would spell it.
    package var isShortestSpelling: Bool {
        var hasPoint = false
        for byte in self where !byte.isDigit && byte != UInt8(ascii: "-") {
            guard byte == UInt8(ascii: ".") else { return false }
            hasPoint = true
        }
        return count <= 20 && !(hasPoint && last == UInt8(ascii: "0")) && !elementsEqual("-0".utf8)
    }
}

extension JSON {
    /// One spelling for all values with these contents, whatever the order of their keys.
    package var contents: [UInt8] {
        var bytes: [UInt8] = []
        appendContents(to: &bytes)
        return bytes
    }

    private func appendContents(to bytes: inout [UInt8]) {
        switch kind {
        case .array, .object:
            let sorted = members.sorted { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }
            bytes.append(kind == .array ? UInt8(ascii: "[") : UInt8(ascii: "{"))
            for part in kind == .array ? elements : sorted.flatMap({ [JSON($0.key), $0.value] }) {
                part.appendContents(to: &bytes)
                bytes.append(UInt8(ascii: ","))
            }
            bytes.append(UInt8(ascii: "]"))
        case .string: JSON.write(string: scalar ?? "", to: &bytes)
        case .number: bytes += withCell { Number(plain: $0.bytes)?.description ?? "" }.utf8
        case .null, .boolean: write(to: &bytes)
        }
    }
}

extension [UInt8] {
    mutating func append(bigEndian number: some FixedWidthInteger) {
        Swift.withUnsafeBytes(of: number.bigEndian) { append(contentsOf: $0) }
    }

    /// Ends one part of a key of several. No text has this byte.
    package mutating func endKeyPart() { append(0xFE) }
}
