import Endpoints
import JSON
import ModuleKit

extension GitHub {
    static let searchCommands: [Command] = [
        search(
            "users", "Find users", path: "users", parameters: [sort("followers", "repositories", "joined")],
            columns: User.columns, fields: User.fields, example: "tom", searchUsers),
        search(
            "repos", "Find repositories", path: "repositories",
            parameters: [sort("stars", "forks", "help-wanted-issues", "updated")],
            columns: Repository.columns(named: "full_name"), fields: Repository.fields,
            example: "tide language:swift sort=stars", searchRepositories),
        search(
            "issues", "Find issues and pull requests", path: "issues",
            parameters: [
                sort(
                    "comments", "reactions", "reactions-+1", "reactions--1", "reactions-smile",
                    "reactions-thinking_face", "reactions-heart", "reactions-tada", "interactions", "created", "updated"
                ),
                Parameter("advanced_search", .flag(), "Allow AND, OR and parentheses"),
                Parameter("search_type", .choice(["semantic", "hybrid"]), "Match by meaning; needs a token"),
            ], columns: Issue.columns, fields: Issue.fields, example: "crash is:issue state:open", searchIssues),
    ]

    private static func search<Row: Model>(
        _ name: String, _ summary: String, path: String, parameters: [Parameter], columns: [JSONPath],
        fields: [JSONPath], example: String,
        _ endpoint: @escaping @Sendable (String, Query, Service) -> Endpoint<Page<Row>>
    ) -> Command {
        let words = Parameter(
            "q", .text, "Words, and qualifiers such as language:swift or followers:>1000",
            position: .words(phrases: true), traits: .required)
        let order = Parameter("order", .choice(["desc", "asc"]), "The direction; counts only with sort")
        return Command(
            "search \(name)", summary, route: .get("/search/\(path)"),
            parameters: [words] + parameters + [order] + pageParameters, columns: columns, fields: fields,
            paging: paging(cap: searchCap), examples: ["github search \(name) \(example)"]
        ) { arguments, service in
            endpoint(try arguments.required("q"), arguments.query(except: "q"), service).map { found in
                var page = found
                if arguments["order"] == "asc", arguments["sort"] == nil {
                    page.note = page.note ?? "GitHub ignores order= without sort=, and gives the best matches first"
                }
                return page
            }
        }
    }
}
