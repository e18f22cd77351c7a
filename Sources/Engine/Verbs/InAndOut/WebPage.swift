import Essentials
import JSON
import ModuleKit
import Rows
import Runtime
import Text

/// The parts of a report as HTML, which needs no network. Its closing tags are optional, and left out so that parts can be appended.
enum WebPage {
    static let start: String = """
        <!doctype html>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>Report</title>
        <style>
        body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
        table { border-collapse: collapse; margin: 1.5rem 0 } p { white-space: pre-wrap } svg { max-width: 100%; height: auto }
        th, td { padding: .3rem .8rem; border-bottom: 1px solid #ddd; text-align: left } .number { text-align: right }
        </style>

        """

    static func paragraph(_ text: String) -> String { "<p>" + text.trimmed.asMarkup + "</p>\n" }

    static func table(of batch: Batch) -> String {
        let columns = batch.columns
        let classes = columns.map { path in
            batch.rows.allSatisfy { [.number, .null].contains($0.json[path: path].kind) } ? " class=\"number\"" : ""
        }
        func line(_ tag: String, _ cells: [String]) -> String {
            "<tr>" + zip(cells, classes).map { "<\(tag)\($1)>\($0.asMarkup)</\(tag)>" }.joined() + "</tr>\n"
        }
        return "<table>\n" + line("th", columns.map(\.description))
            + batch.rows.map { row in line("td", columns.map { row.json[path: $0].display }) }.joined() + "</table>\n"
    }
}

extension String {
    /// The text within HTML or XML, which allows no control characters.
    var asMarkup: String {
        unicodeScalars.map { scalar in
            switch scalar {
            case "&": "&amp;"
            case "<": "&lt;"
            case ">": "&gt;"
            case "\"": "&quot;"
            case "\n", "\t": String(scalar)
            case ..<" ", "\u{FFFE}", "\u{FFFF}": "\u{FFFD}"
            default: String(scalar)
            }
        }.joined()
    }
}
