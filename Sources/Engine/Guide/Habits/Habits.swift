/// The habits of SQL, jq, Nushell, pandas, HTTPie and gh. To teach apish another, add it here; the language does not grow.
enum Habits {
    /// Those that are a whole stage, under the words that they start with. The first that matches counts.
    static let stages: [(starts: String, habits: [Habit])] = [
        (
            "limit head first top take",
            [
                Habit(#"\w+\s*(?:-n\s*|-|\(\s*)?N\s*\)?"#, "take $1"), Habit(#"head(?:\(\))?|top"#, "take 10"),
                Habit("first", "take 1"),
            ]
        ),
        ("tail", [Habit(#"tail\s*(?:-n\s*|-|\(\s*)?N\s*\)?"#, "last $1"), Habit(#"tail(?:\(\))?"#, "last 10")]),
        (
            "offset drop",
            [Habit(#"offset\s+N"#, "skip $1"), Habit(#"drop\s+(?:column\s+)?([a-z_][\w.]*)"#, "fields -$1")]
        ),
        (
            "order orderby sort sort_by sort-by sort_values",
            [
                Habit(#"sort_by\(\s*-\.PATH\s*\)"#, "sort $1 desc"), Habit(#"sort_by\(\s*\.PATH\s*\)"#, "sort $1"),
                Habit(#"sort_values\((?:by=)?['"]PATH['"],\s*ascending=False\)"#, "sort $1 desc"),
                Habit(#"sort_values\((?:by=)?['"]PATH['"]\)"#, "sort $1"),
                Habit(#"(?:order\s*by|sort[ _-]by)\s+(.+)"#, "sort $1"),
                Habit(#"sort\s+(?:-r|--reverse|--desc)\s+PATH"#, "sort $1 desc"),
                Habit(#"sort\s+(.+?)\s+(?:-r|--reverse|--desc|descending)"#, "sort $1 desc"),
                Habit(#"sort\s+(.+?)\s+(?:--asc|ascending)"#, "sort $1"),
                Habit(#"sort\s+-([a-z_][\w.]+)"#, "sort $1 desc"), Habit(#"sort\s+([^'"]+?),\s+(.+)"#, "sort $1 $2"),
                Habit("order.*", "sort PATH desc", .hints),
            ]
        ),
        (
            "nlargest nsmallest max_by min_by",
            [
                Habit(#"nlargest\(N,\s*['"]PATH['"]\)"#, "sort $2 desc | take $1"),
                Habit(#"nsmallest\(N,\s*['"]PATH['"]\)"#, "sort $2 | take $1"),
                Habit(#"max_by\(\.PATH\)"#, "sort $1 desc | take 1"), Habit(#"min_by\(\.PATH\)"#, "sort $1 | take 1"),
            ]
        ),
        (
            "group group-by group_by groupby value_counts histogram",
            [
                Habit(#"(?:group[ _-]?by|histogram)\s+(.+)"#, "count by $1"),
                Habit(#"\w+\(\s*(?:\.|['"])PATH['"]?\s*\)(?:\.(?:size|count)\(\))?"#, "count by $1"),
                Habit(#"groupby\(['"]PATH['"]\)\[['"]PATH['"]\]\.(sum|mean|median|min|max)\(\)"#, "$3 $2 by $1"),
                Habit(".*", "count by PATH", .hints),
            ]
        ),
        (
            "count length len size wc shape",
            [
                Habit(#"count\(\*?\)|length|len|len\(df\)|size|wc(?:\s+-l)?"#, "count"),
                Habit(#"count\s*\(?distinct\s+PATH\)?"#, "unique $1 | count"), Habit("shape", "count", .hints),
            ]
        ),
        (
            "avg average math sum mean median min max",
            [
                Habit(#"(?:avg|average|math avg)\s+(.+)"#, "mean $1"), Habit(#"(?:avg|average)\(\.?PATH\)"#, "mean $1"),
                Habit(#"(sum|mean|median|min|max)\(\.?PATH\)"#, "$1 $2"),
                Habit("(?:math )?(?:avg|average)", "mean PATH", .hints), Habit(#"math (\w+).*"#, "$1 PATH", .hints),
            ]
        ),
        (
            "distinct uniq uniq-by unique_by drop_duplicates dedup",
            [
                Habit(#"(?:distinct|uniq|uniq-by|dedup)\s+([^-].*)"#, "unique $1"),
                Habit(#"\w+\(\s*(?:\.|['"])PATH['"]?\s*\)"#, "unique $1"), Habit(".*", "unique PATH", .hints),
            ]
        ),
        (
            "select with",
            [
                Habit(#"select\(\s*(.+)\)"#, "where $1"), Habit(#"((?:select|with)\s.+\sfrom\s+rows\b.*)"#, "sql $1"),
                Habit(#"(select\s.+\sfrom\s+)\w+(.*)"#, "sql $1rows$2", .hints),
                Habit(#"select\s+distinct\s+PATH"#, "unique $1 | fields $1"),
                Habit(#"select\s+count\(\*\)"#, "count"), Habit(#"select\s+\*"#, "show"),
                Habit(#"select\s+([\w@.,\s]+)"#, "fields $1"), Habit("(select.*)", "sql $1 from rows", .hints),
            ]
        ),
        (
            "fields columns cols keys pick cut project schema dtypes info reject",
            [
                Habit(#"fields\s+([\w.\s]+?),\s*([\w.,\s]+)"#, "fields $1 $2"),
                Habit(#"columns|cols|keys|schema|dtypes|info(?:\(\))?"#, "fields"),
                Habit(#"reject\s+PATH"#, "fields -$1"),
                Habit(#"(?:columns|cols|pick|cut|project)\s+([\w.,\s]+)"#, "fields $1"),
            ]
        ),
        (
            "filter having query search find",
            [
                Habit(#"(?:filter|having)\s+(\w.*[=<>~ ].*)"#, "where $1"),
                Habit(#"query\(['"](.+)['"]\)"#, "where $1"),
                Habit(#"(?:filter|search|find)\s+(.+)"#, "grep $1", .hints),
            ]
        ),
        ("dropna compact", [Habit(".*", "where PATH != null", .hints)]),
        ("describe summary summarize", [Habit(".*", "stats PATH", .hints)]),
        ("explode unnest", [Habit(#"\w+[\s(]+['"]?PATH['"]?\)?"#, "flatten $1")]),
        (
            "rename",
            [
                Habit(#"rename\s+PATH\s+(?:to\s+|as\s+)?PATH"#, "fields $2=$1", .hints),
                Habit(".*", "fields NEW=OLD", .hints),
            ]
        ),
        ("insert update upsert assign mutate", [Habit(".*", "add NAME = EXPRESSION", .hints)]),
        ("merge concat union", [Habit("merge.*", "join KEPT on PATH", .hints), Habit(".*", "append KEPT", .hints)]),
        (
            "pivot pivot_table sample shuffle reverse transpose",
            [
                Habit("reverse", "sort PATH desc", .hints),
                Habit("sample.*|shuffle", "sql select * from rows order by random() limit 5", .hints),
                Habit("transpose", "show 1", .hints),
                Habit(".*", "sum PATH by PATH PATH", .hints),
            ]
        ),
        ("plot hist", [Habit(#"\w+\s+([\w.\s]+)"#, "chart $1"), Habit(".*", "chart PATH", .hints)]),
        (
            "to_csv to_json export write",
            [
                Habit(#"to_(csv|json)(?:\(\))?"#, "to $1"),
                Habit(#"\w+[\s(]+['"]?([^'")]+)['"]?\)?"#, "save $1", .hints), Habit(".*", "save FILE.csv", .hints),
            ]
        ),
        (
            "read_csv read_json open cat read import from",
            [
                Habit(#"\w+[\s(]+['"]?([^'"()\s]+\.(?:csv|tsv|jsonl?|xml|db))['"]?\)?"#, "load $1"),
                Habit(#"(?:cat|read)\s+N"#, "show $1"), Habit("import.*", "plugin import FILE", .hints),
                Habit("(?:cat|read|from).*", "load FILE", .hints),
            ]
        ),
        (
            "view inspect explore less vd table print",
            [
                Habit(#"\w+\s+N"#, "show $1"), Habit("explore|less|vd", "browse"), Habit("view|table|print", "show"),
                Habit(#"print\s+(.+)"#, "echo $1", .hints),
            ]
        ),
        (
            "get http https wget fetch",
            [
                Habit(#"(?:https?|wget|fetch)\s+(?:get\s+)?(https?://\S+(?:\s+\w+==\S+)*)"#, "get $1"),
                Habit(#"(https?://\S+.*)"#, "get $1"),
                Habit(#"https?\s+(post|put|patch|delete)\s+(.+)"#, "$1 $2", .hints),
                Habit(#"get\s+([a-z_]\w*)"#, "fields $1"), Habit(#"get\s+N"#, "show $1", .hints),
                Habit(#"(?:https?|wget|fetch)\s.*"#, "get URL", .hints),
            ]
        ),
        (
            "gh",
            [
                Habit(#"gh\s+api\s+([^\s-]\S*)\s+--paginate"#, "github api $1 --all"),
                Habit(#"gh\s+api\s+([^\s-]\S*)"#, "github api $1"),
                Habit(#"gh\s+repo\s+list\s+(\w\S*)"#, "github repos $1"),
                Habit(#"gh\s+issue\s+list\s+(?:-R|--repo)\s+(\S+)"#, "github issues $1"),
                Habit(#"gh\s+pr\s+list\s+(?:-R|--repo)\s+(\S+)"#, "github pulls $1"),
                Habit(".*", "help github", .hints),
            ]
        ),
        (
            "jq map",
            [
                Habit(#"map\(\s*select\((.+)\)\s*\)"#, "where $1"), Habit(#"map\(\s*\.PATH\s*\)"#, "fields $1"),
                Habit("(jq .*)", "!$1", .hints),
            ]
        ),
        (
            "quit q bye clear cls undo more ls plugins man",
            [
                Habit("quit|q|bye", "exit"), Habit("clear|cls", "!clear"), Habit("undo", "back"), Habit("more", "next"),
                Habit("ls", "modules"), Habit("plugins", "plugin"), Habit(#"man\s+(.+)"#, "help $1"),
            ]
        ),
        // Those that start with no word.
        (
            "",
            [
                Habit("N", "show $1"), Habit(#"\?|\\\?|\.help"#, "help"), Habit(#"\\q|:q|\.quit|\.exit"#, "exit"),
                Habit(#"\.|\.\[\]"#, "show"), Habit(#"\.\[0\]"#, "take 1"), Habit(#"\.\[-1\]"#, "last 1"),
                Habit(#"\.\[0?:N\]"#, "take $1"), Habit(#"(?:\.\[\])?\.([a-z_][\w.]*)"#, "fields $1"),
                Habit(#"\{([\w,\s]+)\}"#, "fields $1"),
            ]
        ),
        (
            "df",
            [
                Habit(#"df\[df\.PATH\s*(.+)\]"#, "where $1 $2"),
                Habit(#"df\[df\[['"]PATH['"]\]\s*(.+)\]"#, "where $1 $2"),
                Habit(#"df\.PATH\.value_counts\(\)"#, "count by $1"),
                Habit(#"df\.PATH\.(sum|mean|median|min|max)\(\)"#, "$2 $1"),
                Habit(#"df\.(\w+\(.*|shape|columns|dtypes)"#, "$1"), Habit(#"df\[['"]PATH['"]\]"#, "fields $1"),
            ]
        ),
    ]

    /// Those that stand anywhere in the stages of some verbs.
    static let parts: [(verbs: String, habits: [Habit])] = [
        (
            "where assert",
            [
                Habit(#"\s+is\s+not\s+(?:null|none)\b"#, " != null"), Habit(#"\s+is\s+(?:null|none)\b"#, " = null"),
                Habit(#"(=\s*)(?-i:NULL|None)(?=\s|$)"#, "$1null", .misleads),
                Habit(#"\s+not\s+i?like\s+'%([^%_']+)%'"#, " !~ '$1'"), Habit(#"\s+i?like\s+'%([^%_']+)%'"#, " ~ '$1'"),
                Habit(#"\s+i?like\s+'([\w ]+)%'"#, " matches '(?i)^$1'"),
                Habit(#"\s+i?like\s+'%([\w ]+)'"#, " matches '(?i)$1$'"),
                Habit(#"~\s*'?%([^%'\s]+)%'?"#, "~ '$1'", .misleads), Habit(#"\s+contains\s+"#, " ~ "),
                Habit(#"\s+=~\s+"#, " matches "),
                Habit(#"\s*&&\s*"#, " and "), Habit(#"\s*\|\|\s*"#, " or "), Habit(#"\s*(?:<>|!==)\s*"#, " != "),
                Habit(#"\s*===\s*"#, " = "),
                Habit(#"PATH\s+between\s+(\S+)\s+and\s+(\S+)"#, "$1 >= $2 and $1 <= $3"),
                Habit(#"(\sin\s+\S+,)\s+"#, "$1"), Habit(#"(^\w+|\sand|\sor)\s+(?:\.|\$it\.)([a-z_])"#, "$1 $2"),
            ]
        ),
        (
            "where assert take skip last sort fields unique count sum mean median min max",
            [Habit(#"\s*;$"#, "", .misleads)]
        ),
        ("get head", [Habit(#"(\s[\w.-]+)==(?=[^=\s])"#, "$1=", .misleads)]),
    ]
}
