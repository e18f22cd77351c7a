import Platform
import Text

/// One key, and the search for it in text that may have been escaped, perhaps several times over.
struct Needle: Sendable {
    /// The most bytes that one byte of a key is looked for under, as in `&amp;#x002B;`.
    static let longestEscape: Int = 16
    /// JSON within JSON within an address has three.
    private static let mostLayers: Int = 4

    let key: [UInt8]
    let replacement: String
    /// Encoders seldom touch letters and digits, so the C library can look for the longest run of those.
    private let anchor: ArraySlice<UInt8>

    init(key: [UInt8], replacement: String) {
        self.key = key
        self.replacement = replacement
        anchor = key.split { !$0.isLetterOrDigit }.max { $0.count < $1.count } ?? []
    }

    /// In order, and none within another.
    func occurrences(in bytes: UnsafeRawBufferPointer) -> [Range<Int>] {
        guard bytes.count >= key.count else { return [] }
        let found = stretches(in: bytes).flatMap { occurrences(in: Unescaped(bytes, within: $0)) }
        return found.sorted { $0.lowerBound < $1.lowerBound }.reduce(into: []) { kept, range in
            if range.lowerBound >= kept.last?.upperBound ?? 0, !isInsideNumber(range, in: bytes) { kept.append(range) }
        }
    }

    /// Where the key can be: around its anchor, and around any letter or digit that was escaped.
    private func stretches(in bytes: UnsafeRawBufferPointer) -> [Range<Int>] {
        guard !anchor.isEmpty else { return [bytes.indices] }
        let escapes = Unescaped.marks.flatMap { bytes.offsets(of: [$0]) }.filter {
            Unescaped.escape(atStartOf: bytes[$0...])?.byte.isLetterOrDigit == true
        }
        let reach = key.count * Self.longestEscape
        return (bytes.offsets(of: anchor) + escapes).sorted().reduce(into: []) { stretches, hit in
            let around = max(hit - reach, 0)..<min(hit + reach, bytes.count)
            guard let last = stretches.last, last.upperBound >= around.lowerBound else {
                return stretches.append(around)
            }
            stretches[stretches.count - 1] = last.lowerBound..<around.upperBound
        }
    }

    private func occurrences(in stretch: Unescaped) -> [Range<Int>] {
        // A form turns a space into `+`, and a careless server turns `+` into a space.
        func isAlike(_ ours: UInt8, _ theirs: UInt8) -> Bool {
            ours == theirs || (" +".utf8.contains(ours) && " +".utf8.contains(theirs))
        }
        return sequence(first: stretch) { $0.unescapedOnce() }.prefix(Self.mostLayers + 1).flatMap { layer in
            layer.bytes.indices.dropLast(key.count - 1).filter {
                key.elementsEqual(layer.bytes[$0..<$0 + key.count], by: isAlike)
            }
            .map { layer.origins[$0]..<layer.origins[$0 + key.count] }
        }
    }

    /// A key of digits alone is not hiding inside a longer number.
    private func isInsideNumber(_ range: Range<Int>, in bytes: UnsafeRawBufferPointer) -> Bool {
        key.allSatisfy(\.isDigit)
            && (bytes[..<range.lowerBound].last?.isDigit == true || bytes[range.upperBound...].first?.isDigit == true)
    }
}

extension UnsafeRawBufferPointer {
    fileprivate func offsets(of part: ArraySlice<UInt8>) -> [Int] {
        Array(
            sequence(state: 0) { position in
                let hit = firstOffset(of: part, from: position)
                position = (hit ?? count) + 1
                return hit
            })
    }
}
