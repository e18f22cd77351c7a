import Checker
import Essentials
import Failures
import Formats
import Guide
import Platform
import Rows
import Runtime
import Text

extension TextOutput {
    /// Lays the text out. Lines that wait for their rows are handed on page by page.
    package func write(to sink: Sink, style: Style, options: WritingOptions, warn: (any Problem) -> Void = { _ in })
        async throws
    {
        switch self {
        case .lines(let lines):
            for line in lines { try sink.line(line.terminalSafe) }
        case .data(let lines):
            for line in lines { try sink.line(line) }
        case .bytes(let data):
            try sink.write(data)
        case .links(let urls):
            for url in urls { try sink.line(style.link(url.absoluteString, to: url)) }
        case .help(let page):
            try page.write(to: sink, style: style)
        case .chart(let points):
            try Chart(points, style: style).write(to: sink)
        case .plot(let series, let zone):
            try LinePlot(series: series, zone: zone, style: style).write(to: sink)
        case .lineForEachRow(let rows, let line):
            try await rows.scan { page in
                for row in page.rows { try sink.line(line(row).terminalSafe) }
                try sink.flush()
            }
        case .rows(let rows, let format):
            let writer = ResultsWriter(
                format, presentation: .numbered(from: 1), options: options, style: style, to: sink)
            try await rows.scan { try writer.add($0) }
            try writer.finish()
            if let warning = writer.warning { warn(warning) }
        }
        try sink.flush()
    }

    /// The text as it goes to a file or a program: with no colour, and cut to no width.
    package func plainBytes(options: WritingOptions) async throws -> [UInt8] {
        var all: [UInt8] = []
        try await gathered.write(to: Sink { all += $0 }, style: Style(), options: options)
        return all
    }

    /// Nobody sees gathered text before its end, so the columns of a live stream can wait for its last row.
    private var gathered: TextOutput {
        guard case .rows(let rows, let format) = self else { return self }
        let whole = rows.map { page in
            var page = page
            page.provenance.isLive = false
            return page
        }
        return .rows(whole, format)
    }
}

extension HelpPage {
    fileprivate func write(to sink: Sink, style: Style) throws {
        func lines(_ text: String) -> [String] { text.terminalSafe.wrapped(to: style.textWidth) }
        var blocks = [lines(usage).map(style.bold)] + paragraphs.filter { !$0.isEmpty }.map(lines)
        blocks += sections.filter { !$0.items.isEmpty }.map { section in
            [style.bold(section.title)]
                + DefinitionList(section.items, indent: "  ", style: style, decorate: style.accent).lines
        }
        if !examples.isEmpty {
            blocks.insert(
                [style.bold("Examples")] + examples.map { "  " + $0.singleLine },
                at: 1 + paragraphs.count { !$0.isEmpty })
        }
        if let closing { blocks.append(lines(closing)) }
        for line in blocks.joined(separator: [""]) { try sink.line(line) }
    }
}

extension Frontend {
    /// Text is the same for a file or a program, whatever the front end.
    package func bytes(of text: TextOutput, settings: Settings) async throws -> [UInt8] {
        try await text.plainBytes(options: settings.writing)
    }
}
