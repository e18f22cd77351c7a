import JSON
import Platform
import Rows
import Text

/// A value with all that is inside it, a line for each part.
struct TreeView {
    let value: JSON
    let style: Style

    func write(to sink: Sink) throws {
        let nodes = value.outline()
        guard !nodes.isEmpty else { return try sink.line(value.scalar?.terminalSafe ?? value.description) }
        for node in nodes {
            let name = String(repeating: "  ", count: node.depth) + style.accent(node.name.singleLine)
            try sink.line(
                name + "  " + (node.value.isEmpty || node.hasChildren ? style.dim(node.summary) : node.summary))
        }
    }
}
