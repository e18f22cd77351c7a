import Failures
import JSON
import Rows

/// What an assistant is offered. The list is the same however many modules there are.
enum Tool: String, CaseIterable {
    case find, describe, run, write

    private static let language: String = """
        Check and run apish lines, reading only. A line is MODULE COMMAND words name=value, then stages joined by |. \
        Filter and total here, so that few rows come back.
        github repos octocat --all | where stargazers_count > 10 | sort stargazers_count desc | take 5 | fields name owner.login
        nyt archive 2024 4 | mean word_count by news_desk
        github search users tom --limit 5 | each github user $.login | fields login followers
        github issues cli/cli --limit 200 | sql select user.login, count(*) n from rows group by 1 order by 2 desc limit 5
        --all or --limit N fetches more pages. Stages: where, grep, sort, take, skip, unique, fields, flatten, count [by], sum, \
        mean, median, min, max, add NAME = SQL, sql, each, keep NAME, join NAME on a=b, next. `fields` alone lists the paths. \
        -o json gives whole rows. An answer is cut near 10 KB and ends with results=HANDLE; pass that as `results` to go on \
        from those rows. The last \(Handles.countLimit) handles last. A call ends after two minutes.
        """

    /// The argument that it needs.
    var argument: String {
        switch self {
        case .find: "words"
        case .describe: "name"
        case .run, .write: "lines"
        }
    }

    func definition(serving modules: [String]) -> JSON {
        let (description, explanation) =
            switch self {
            case .find:
                (
                    "Find API commands and apish verbs, best first. The modules are: "
                        + modules.joined(separator: ", ").excerpt(500), "Such as: list customers"
                )
            case .describe:
                ("Give the help of a module, command or verb, with its parameters.", "Such as: github repos")
            case .run: (Self.language, "One or more lines")
            case .write: ("As run, but a module's commands may also create, change and delete.", "One or more lines")
            }
        var properties: [(String, JSON)] = [(argument, ["type": "string", "description": JSON(explanation)])]
        if argument == "lines" {
            properties.append(("results", ["type": "string", "description": "A handle from an earlier answer"]))
        }
        return [
            "name": JSON(rawValue), "description": JSON(description),
            "inputSchema": [
                "type": "object", "properties": JSON(object: properties), "required": JSON(array: [JSON(argument)]),
            ],
            "annotations": ["readOnlyHint": JSON(self != .write), "openWorldHint": JSON(argument == "lines")],
        ]
    }
}
