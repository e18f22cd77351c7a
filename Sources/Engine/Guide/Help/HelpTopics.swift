/// The pages of `help` on the language itself.
extension HelpPage {
    /// The functions that Tab offers in SQL: apish's own, and the commonest of SQLite's.
    static let sqlFunctions: [String] = [
        "day", "week", "month", "year", "days", "distance", "median", "extract", "split", "count", "sum", "avg", "min",
        "max",
        "round", "length", "lower", "upper", "coalesce", "json_each",
    ]

    package static let topics: [(name: String, page: HelpPage)] = [
        ("paths", paths), ("expansions", expansions), ("dates", dates), ("paging", paging),
    ]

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
                    ("keywords.value", "Every element"), (".\"a.b\"", "A key with a dot in it"),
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
                    ("$today, $count", "The day, and the number of rows"),
                    ("${3.media-type}", "Any of these, with explicit ends"),
                ])
        ], examples: ["github search users tom | each echo \"$.login is number $.id\""])

    private static let dates: HelpPage = .init(
        usage: "Dates",
        paragraphs: ["Days are in the local time zone. 04/03/2024 is refused, since countries read it differently."],
        sections: [
            Section(
                title: "Forms",
                items: [
                    ("2024-04-03, 20240403, 3 Apr 2024", "A day. In `where`, all of it"),
                    ("today, yesterday, tomorrow, -7d", "A day, counted from today"),
                    ("2024-04", "In `where`, the whole month"),
                    ("2024-04-03T10:00:00Z", "A moment; HTTP's and mail's spellings work too"),
                    ("day(), week(), month(), year(), days()", "In `add` and `sql`"),
                ])
        ], examples: ["nyt archive 2025 12 | where pub_date = 2025-12 | add week = week(pub_date) | count by week"])

    private static let paging: HelpPage = .init(
        usage: "Paging",
        paragraphs: [
            "A request fetches one page. --all gives every row once, or warns that it did not; when all is well, it says "
                + "nothing. It goes by what the answer says: a Link header, a next address or cursor, a flag or a total. "
                + "An API that pages with no such sign needs a manifest's `paging`."
        ],
        sections: [
            Section(
                title: "Ways to get more",
                items: [
                    ("next", "One more page"), ("--limit N", "Pages until there are N rows"), ("--all", "Every page"),
                    ("--all | where … | take N", "Pages until N rows have passed"),
                ])
        ], examples: ["nyt search congress --all | count"])
}
