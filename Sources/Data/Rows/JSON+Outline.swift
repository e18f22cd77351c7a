import JSON
import Platform
import Text
import Values

/// A place within a value, as one line of a tree.
package struct OutlineNode {
    package let path: String
    package let name: String
    package let value: JSON
    package let depth: Int

    package var hasChildren: Bool { value.scalar == nil && !value.isEmpty }

    /// What stands for the value on one line.
    package var summary: String {
        switch value.kind {
        case .object: "{\(value.members.count.counted("field"))}"
        case .array: "[\(value.elements.count.counted("item"))]"
        default: value.scalar.map { $0.isEmpty ? "\"\"" : $0.singleLine } ?? "null"
        }
    }
}

extension JSON {
    /// Its members or elements, each followed by its own if it is open.
    package func outline(under parent: String = "", depth: Int = 0, isOpen: (OutlineNode) -> Bool = { _ in true })
        -> [OutlineNode]
    {
        let children =
            members.map { OutlineNode(path: JSONPath.text(of: $0, under: parent), name: $0, value: $1, depth: depth) }
            + elements.enumerated().map {
                OutlineNode(path: parent + "[\($0)]", name: "[\($0)]", value: $1, depth: depth)
            }
        return children.flatMap {
            [$0] + (isOpen($0) ? $0.value.outline(under: $0.path, depth: depth + 1, isOpen: isOpen) : [])
        }
    }

    /// Whether some value in it, at any depth, has the text, which is in lower case.
    package func mentions(_ text: [UInt8], inNames: Bool = false) -> Bool {
        containsScalar(includingKeys: inNames) { $0.bytes.withLowercased { $0.contains(text) } }
    }
}
