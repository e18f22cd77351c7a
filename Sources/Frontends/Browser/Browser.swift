import Endpoints
import Essentials
import Guide
import JSON
import Language
import ModuleKit
import Platform
import Rows
import Text

/// The results on the whole screen. Its keys only make stages, so it has no sort or filter of its own.
package struct Browser {
    package typealias Reply = (rows: Batch?, message: String?)

    /// The session, and the terminal's clipboard.
    package struct Services {
        /// Runs stages over rows, and gives them in apish's spelling. It sends and writes nothing.
        package var preview: (String, Batch) -> (line: String, reply: Reply) = { line, _ in (line, (nil, nil)) }
        /// Runs a line as if it had been typed.
        package var run: (String) -> Reply = { _ in (nil, nil) }
        package var lineFetching: (URL) -> String = { _ in "" }
        package var open: (Int, Batch) -> String? = { _, _ in nil }
        package var copy: (String) -> String = { _ in "" }

        package init() {}
    }

    private enum Typing {
        case search(String)
        /// With what it gave when it last could be run.
        case stage(String, preview: Grid?, isStale: Bool)
    }

    private let services: Services
    /// The results, and what each stage has made of them.
    private var grids: [Grid]
    package private(set) var stages: [String] = []
    package private(set) var isDone: Bool = false
    private var tree: Tree?
    private var typing: Typing?
    private var lastSearch: String = ""
    private var showsKeys: Bool = false
    private var message: String?
    private var pageHeight: Int = 1

    package init(_ results: Batch, services: Services) {
        self.services = services
        grids = [Grid(results)]
    }

    private var grid: Grid {
        get { grids[grids.count - 1] }
        set { grids[grids.count - 1] = newValue }
    }

    private var path: String? { tree?.node.path ?? grid.path?.description }
    private var cell: JSON? { tree?.node.value ?? grid.cell }

    package mutating func press(_ key: Key) {
        message = nil
        if exchange(&showsKeys, with: false) { return }
        if let typing { return type(key, into: typing) }
        switch key.asMove {
        case .letter(let letter): command(letter)
        case .escape: tree = nil
        case let move where tree != nil: tree?.move(by: move, page: pageHeight)
        case .enter: tree = grid.row.map { Tree($0, at: path) }
        case let move: grid.move(by: move, page: pageHeight)
        }
    }

    /// For when no key is waiting: runs the stage that is being typed.
    package mutating func catchUp() {
        guard case .stage(let text, let earlier, true)? = typing else { return }
        let reply = text.trimmed.isEmpty ? (rows: grid.batch, message: nil) : services.preview(text, grid.batch).reply
        typing = .stage(text, preview: reply.rows.map { Grid($0) } ?? earlier, isStale: false)
        message = reply.message
    }

    package mutating func frame(width: Int, height: Int) -> Frame {
        pageHeight = max(height - 3, 1)
        let room = max(height - 2, 1)
        var lines: [Frame.Line]
        if showsKeys {
            lines = HelpPage.browserKeys.map { [($0.padded(to: 24), .heading), ($1, .plain)] }
        } else if case .stage(_, var preview?, _)? = typing {
            lines = preview.lines(width: width, height: room)
        } else {
            lines = tree?.lines(width: width, height: room) ?? grid.lines(width: width, height: room)
        }
        lines = lines.prefix(room) + Array(repeating: [], count: max(room - lines.count, 0))
        return Frame(lines: lines + [[(statusText(width: width), .selected)], lastLine(width: width)])
    }

    private func statusText(width: Int) -> String {
        let place =
            grid.count > 0
            ? "$\(grid.rows.position + 1)" + (path.map { ($0.hasPrefix("[") ? "" : ".") + $0 } ?? "") : ""
        let extent = grid.count.counted("row") + (grids[0].batch.provenance.hasMorePages ? ", n for more" : "")
        let start =
            " "
            + ([place, extent] + [stages.joined(separator: " | ")]).filter { !$0.isEmpty }.joined(separator: "  │  ")
        return start.singleLine.cut(to: width).padded(to: width)
    }

    private func lastLine(width: Int) -> Frame.Line {
        let typed: String? =
            switch typing {
            case .search(let text)?: "/" + text + "▏"
            case .stage(let text, _, _)?: "| " + text + "▏"
            case nil: nil
            }
        let start = String((typed ?? "").singleLine.suffix(width - 1))
        let hint = typed == nil ? "Enter inside  / find  s sort  = keep  c count  | stage  u undo  ? keys  q leave" : ""
        return [
            (start, .plain),
            ((message ?? hint).singleLine.cut(to: max(width - start.width - 1, 1)), message == nil ? .faint : .heading),
        ]
    }

    private mutating func command(_ letter: Character) {
        switch letter {
        case "q": isDone = true
        case "?": showsKeys = true
        case "/": typing = .search("")
        case "|": typing = .stage("", preview: nil, isStale: false)
        case "u": undo()
        case "n": fetchNextPage()
        case "g": follow()
        case "o": message = services.open(grid.rows.position + 1, grid.batch)
        case "y": message = cell.map { services.copy($0.plainText) }
        default: if let path, let cell { makeStage(for: letter, path: path, cell: cell) }
        }
    }

    private mutating func makeStage(for letter: Character, path: String, cell: JSON) {
        let word = path.asWord
        switch letter {
        case "s":
            let wasAscending = stages.last == "sort " + word
            if wasAscending || stages.last == "sort \(word) desc" { undo() }
            add("sort " + word + (wasAscending ? " desc" : ""))
        case "=": add("where \(word) = " + (cell.kind == .null ? "null" : cell.plainText.asValue))
        case "-" where tree == nil: add("fields " + ("-" + path).asWord.unquotedIfPlain)
        case "c": add("count by " + word)
        default: break
        }
    }

    @discardableResult
    private mutating func add(_ stage: String) -> Bool {
        let (line, reply) = services.preview(stage, grid.batch)
        message = reply.message
        guard let rows = reply.rows else { return false }
        grids.append(Grid(rows, after: grid))
        stages.append(line)
        tree = nil
        return true
    }

    private mutating func undo() {
        guard stages.popLast() != nil else { return message = "There is no stage to take back." }
        grids.removeLast()
        tree = nil
    }

    /// The stages are run again over the longer list.
    private mutating func fetchNextPage() {
        let reply = services.run("next")
        defer { message = reply.message ?? message }
        guard let rows = reply.rows else { return }
        let (again, place) = (exchange(&stages, with: []), grid.rows)
        grids = [Grid(rows, after: grid)]
        for stage in again where !add(stage) { break }
        var longer = grid
        longer.rows = place
        longer.rows.move(to: place.position, among: longer.count)
        grid = longer
    }

    private mutating func follow() {
        guard let address = cell?.text.flatMap(URL.init(web:)) else {
            return message = "This cell holds no http or https address."
        }
        let reply = services.run(services.lineFetching(address))
        message = reply.message
        if let rows = reply.rows { (grids, stages, tree) = ([Grid(rows)], [], nil) }
    }

    private mutating func type(_ key: Key, into typing: Typing) {
        func edited(_ text: String) -> String {
            if case .letter(let letter) = key {
                text + String(letter)
            } else {
                key == .backspace ? String(text.dropLast()) : text
            }
        }
        switch (typing, key) {
        case (_, .escape): self.typing = nil
        case (.search(let text), .enter):
            self.typing = nil
            find(text.isEmpty ? lastSearch : text, isAgain: text.isEmpty || text == lastSearch)
        case (.stage(let text, _, _), .enter): if text.trimmed.isEmpty || add(text.trimmed) { self.typing = nil }
        case (.search(let text), _): self.typing = .search(edited(text))
        case (.stage(let text, let preview, _), _): self.typing = .stage(edited(text), preview: preview, isStale: true)
        }
    }

    /// From here on, and then from the top. What is not in a column is shown in its row's tree.
    private mutating func find(_ typed: String, isAgain: Bool) {
        lastSearch = typed
        let text = Array(typed.lowercased().utf8)
        guard !text.isEmpty, tree?.find(text, fromStart: !isAgain) != true else { return }
        var table = grid
        let start = table.rows.position + (isAgain || tree != nil ? 1 : 0)
        let order = (0..<table.count).lazy.map { [count = table.count] in (start + $0) % count }
        guard let found = order.first(where: { table.batch.rows[$0].json.mentions(text, inNames: true) }) else {
            return message = "Nothing has \(typed)."
        }
        table.rows.move(to: found, among: table.count)
        let row = table.batch.rows[found].json
        if tree == nil,
            let column = table.columns.firstIndex(where: { row[path: $0].scalar != nil && row[path: $0].mentions(text) }
            )
        {
            table.select(column: column)
        } else {
            tree = Tree(row)
            _ = tree?.find(text, fromStart: true)
        }
        grid = table
    }
}

extension String {
    /// As the value of a test, where a bare `null`, `and` or `x;` would mean something else.
    fileprivate var asValue: String {
        let isMisread = ["null", "none", "and", "or"].contains(lowercased()) || contains(where: ";%&<>".contains)
        return isMisread && asWord == self ? "'\(self)'" : asWord
    }

    /// `-name` needs no quotes.
    fileprivate var unquotedIfPlain: String { wholeMatch(of: /'(-[\w.]{2,})'/).map { String($0.1) } ?? self }
}
