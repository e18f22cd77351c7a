/// The pages of `help` on the language itself.
extension HelpPage {
    /// The functions that Tab offers in SQL: apish's own, and the commonest of SQLite's.
    static let sqlFunctions: [String] = [
        "day", "week", "month", "year", "days", "distance", "median", "extract", "split", "bool", "unbase64",
        "percentile", "stddev", "count", "sum", "avg", "min",
        "max",
        "round", "length", "lower", "upper", "coalesce", "json_each",
    ]

    package static let topics: [(name: String, page: HelpPage)] = [
        ("paths", paths), ("expansions", expansions), ("dates", dates), ("paging", paging), ("keys", keys),
    ]

    package static let browserKeys: [(label: String, value: String)] = [
        ("Arrows, hjkl", "Move; also Page Up, Page Down, Home and End"),
        ("Enter, Esc", "Into the row as a tree that folds, and out"),
        ("/", "Find text in names and values; with none, the next"), ("s", "Sort by the column; again, descending"),
        ("=", "Keep the rows with this value"),
        ("-", "Hide the column"), ("c", "Count by the column"), ("|", "Type a stage, and see its rows as you type"),
        ("u", "Take back the last stage"),
        ("n", "Fetch the next page"), ("g", "Fetch the address in the cell"), ("o", "Open the row's link"),
        ("y", "Copy the cell"),
        ("?", "These keys"), ("q", "Leave, with the stages as a line at the prompt"),
    ]

    private static let keys: HelpPage = .init(
        usage: "The keyboard", paragraphs: ["For the keys of APIs, see `help auth`."],
        sections: [
            Section(
                title: "At the prompt",
                items: [
                    ("Tab", "Complete; again, step through the candidates"), ("Right", "Accept the suggestion"),
                    ("Up, Ctrl-R", "Recall a line; search for one"),
                    ("Ctrl-O", "Browse the results"), ("Ctrl-X Ctrl-E", "Edit the line in $EDITOR"),
                    ("Ctrl-C, Ctrl-D", "Drop the line or stop its work; leave"),
                ]),
            Section(title: "In the browser", items: browserKeys),
        ])

    private static let paths: HelpPage = .init(
        usage: "Paths",
        paragraphs: [
            "A path names a field of a row. One that some rows lack is empty there; one that no row has is a mistake."
        ],
        sections: [
            Section(
                title: "Forms",
                items: [
                    ("headline.main", "Steps into an object"), ("keywords[0].value", "One element, from 0"),
                    ("keywords.value", "Every element"), (".\"a.b\"", "A name with a dot in it"),
                    ("value", "The row itself, where that is no object"),
                ])
        ], examples: ["nyt search congress | fields", "fields title=headline.main keywords.value"])

    private static let expansions: HelpPage = .init(
        usage: "Expansions",
        paragraphs: [
            "An expansion is text inside one word. It is never split, and never becomes a parameter, an option or a pipe. "
                + "It works in double quotes, and not in single ones."
        ],
        sections: [
            Section(
                title: "Forms",
                items: [
                    ("$3.login", "A field of row 3"),
                    ("$.login", "A field of the row in `each` or `where`, or of the only row"),
                    ("$name", "A variable from `let` or --var"),
                    ("$name.3.login", "A field in results that `keep` named"),
                    ("$name.login", "After `in`, that whole column"),
                    ("$today, $now, $count", "The day, the time in UTC, and the number of rows"),
                    ("${3.media-type}", "Any of these, with explicit ends"),
                ])
        ], examples: ["github search users tom | each echo \"$.login is number $.id\""])

    private static let dates: HelpPage = .init(
        usage: "Dates",
        paragraphs: [
            "Days are in the local time zone. A date such as 31/12/2024 settles the order of its column; where none does, say --dates dmy or mdy."
        ],
        sections: [
            Section(
                title: "Forms",
                items: [
                    ("2024-04-03, 20240403, 3 Apr 2024", "A day. In `where`, all of it"),
                    ("today, yesterday, tomorrow, -7d", "A day, counted from today"),
                    ("now, -90m, -2h", "A moment, counted from now"),
                    ("2024-04", "In `where`, the whole month"),
                    ("2024-04-03T10:00:00Z", "A moment; HTTP's and mail's spellings work too"),
                    ("day(), week(), month(), year(), days()", "In `add` and `sql`"),
                ])
        ], examples: ["nyt archive 2025 12 | where pub_date = 2025-12 | add week = week(pub_date) | count by week"])

    private static let paging: HelpPage = .init(
        usage: "Paging",
        paragraphs: [
            "A request fetches one page. --all gives every row once, or fails; when all is well, it says nothing. "
                + "It goes by what the answer says: a Link header, a next address or cursor, a flag or a total. "
                + "In a script, a total over one page of a longer list is a mistake."
        ],
        sections: [
            Section(
                title: "Ways to get more",
                items: [
                    ("next", "One more page"), ("--limit N", "Pages until there are N rows"), ("--all", "Every page"),
                    ("--all | where … | take N", "Pages until N rows have passed"),
                    ("--paging page:NAME", "For an API with no such sign; also offset:NAME and cursor:NAME=PATH"),
                    ("--partial", "A part of the list is meant"),
                ])
        ], examples: ["nyt search congress --all | count"])
}
