import JSON
import Platform
import Rows
import Text

/// One row as a tree that folds.
struct Tree {
    private let row: JSON
    private var open: Set<String> = []
    private var nodes: [OutlineNode]
    private var scroll: Scroll = .init()

    init(_ row: JSON, at path: String? = nil) {
        self.row = row.scalar == nil && !row.isEmpty ? row : ["value": row]
        nodes = []
        reveal(path ?? "")
    }

    var node: OutlineNode { nodes[scroll.position] }

    mutating func move(by key: Key, page: Int) {
        switch key {
        case .enter where open.contains(node.path), .left where open.contains(node.path):
            open.remove(node.path)
            reveal(node.path)
        case .enter, .right:
            if node.hasChildren { open.insert(node.path) }
            reveal(node.path)
        case .left:
            scroll.move(
                to: nodes[..<scroll.position].lastIndex { $0.depth < node.depth } ?? scroll.position, among: nodes.count
            )
        default: scroll.move(by: key, among: nodes.count, page: page)
        }
    }

    /// Goes to the first name or value that has the text, from the start or after the present place. Returns whether there is one.
    mutating func find(_ text: [UInt8], fromStart: Bool) -> Bool {
        let rest = fromStart ? row.outline()[...] : row.outline().drop { $0.path != node.path }.dropFirst()
        guard
            let found = rest.first(where: {
                JSON($0.name).mentions(text) || (!$0.hasChildren && $0.value.mentions(text))
            })
        else { return false }
        reveal(found.path)
        return true
    }

    mutating func lines(width: Int, height: Int) -> [Frame.Line] {
        scroll.visible(among: nodes.count, room: max(height, 1)).map { position in
            let node = nodes[position]
            let mark = node.hasChildren ? (open.contains(node.path) ? "▾ " : "▸ ") : "  "
            let name = (String(repeating: "  ", count: node.depth) + mark + node.name.singleLine).cut(to: width - 4)
            let value = node.summary.cut(to: max(width - name.width - 2, 1))
            return [
                (name, position == scroll.position ? .selected : .heading),
                ("  " + value, node.hasChildren || node.value.isEmpty ? .faint : .plain),
            ]
        }
    }

    /// Opens what is around a path, and goes there.
    private mutating func reveal(_ path: String) {
        nodes = row.outline { node in
            if path.hasPrefix(node.path + ".") || path.hasPrefix(node.path + "[") { open.insert(node.path) }
            return open.contains(node.path)
        }
        scroll.move(to: nodes.firstIndex { $0.path == path } ?? 0, among: nodes.count)
    }
}
