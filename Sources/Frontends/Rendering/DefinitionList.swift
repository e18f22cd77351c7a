import Essentials
import ModuleKit
import Platform
import Text

/// Labels with their texts beside them, wrapped under themselves.
package struct DefinitionList {
    package let lines: [String]

    package init(
        _ items: [(label: String, value: String)], indent: String = "", style: Style, decorate: (String) -> String
    ) {
        let longest = (style.textWidth ?? 100) * 2 / 5
        let labelWidth = items.map(\.label.singleLine.width).filter { $0 <= longest }.max() ?? 0
        let margin = indent + String(repeating: " ", count: labelWidth + 2)
        lines = items.flatMap { label, value -> [String] in
            let label = label.singleLine
            let text = value.terminalSafe.wrapped(to: style.textWidth.map { $0 - margin.count })
            let body = value.isEmpty ? [] : text.map { $0.isEmpty ? "" : margin + $0 }
            guard label.width <= labelWidth, !body.isEmpty else { return [indent + decorate(label)] + body }
            let padding = String(repeating: " ", count: labelWidth + 2 - label.width)
            return [indent + decorate(label) + padding + text[0]] + body.dropFirst()
        }
    }
}
