import JSON

/// How a list pages, as `--paging` says it: `page:NAME`, `offset:NAME` or `cursor:NAME=PATH`.
package struct StatedPaging: Sendable {
    let style: Paging.Style
    /// Where an answer has the cursor.
    private(set) var cursorPath: JSONPath?

    package init?(_ text: String) {
        let words = text.split(separator: ":", maxSplits: 1)
        let names = words.dropFirst().flatMap { $0.split(separator: "=", maxSplits: 1) }.map(String.init)
        switch (words.first?.lowercased(), names.count) {
        case ("page", 1): style = .page(names[0], first: 1)
        case ("offset", 1): style = .offset(names[0], first: 0)
        case ("cursor", 2): (style, cursorPath) = (.cursor(names[0]), JSONPath(names[1]))
        default: return nil
        }
    }
}
