import Endpoints
import JSON
import ModuleKit

extension GitHub {
    /// The commands that take `OWNER/REPO`.
    static let repositoryCommands: [Command] = [
        Command(
            "repo", "One repository", route: .get("/repos/{owner}/{repo}"), parameters: [name],
            columns: Repository.columns(named: "full_name"), fields: Repository.fields,
            examples: ["github repo mira-example/tidepool"]
        ) { repository(try Repository.Name($0.required(name.name)), on: $1).map(Page.init(record:)) },
        list(
            "issues", "A repository's issues and pull requests",
            parameters: [
                state, sort("created", "updated", "comments"), direction, since,
                Parameter("labels", .text, "Labels that each must have, with commas between"),
                Parameter("creator", .text, "Opened by this login"),
                Parameter("mentioned", .text, "Mentioning this login"),
                Parameter("assignee", .text(suggesting: ["none", "*"]), "A login, none, or * for any"),
                Parameter("milestone", .text(suggesting: ["none", "*"]), "A number, none, or * for any"),
                Parameter("type", .text(suggesting: ["none", "*"]), "An issue type, none, or * for any"),
                Parameter("issue_field_values", .text, "Values of the organisation's issue fields"),
            ], columns: Issue.columns, fields: Issue.fields, issues),
        list(
            "pulls", "A repository's pull requests",
            parameters: [
                state, sort("created", "updated", "popularity", "long-running"), direction,
                Parameter("head", .text, "From this OWNER:BRANCH"), Parameter("base", .text, "Into this branch"),
            ], columns: ["number", "state", "title", "user.login", "updated_at"], fields: Issue.fields, pulls),
        list(
            "releases", "A repository's releases", columns: ["tag_name", "name", "published_at", "author.login"],
            fields: ["body", "draft", "prerelease", "assets.name", "assets.download_count", "html_url"], releases),
        list(
            "contributors", "A repository's contributors, most commits first",
            parameters: [Parameter("anon", .flag(), "Also those with no account, who have a name but no login")],
            columns: ["login", "contributions", "type"], fields: ["name", "email", "html_url"], contributors),
    ]

    private static let name: Parameter = .segment(
        "owner/repo", Parameter.Kind("text") { text, _ in try Repository.Name(text).description },
        "A repository, such as apple/swift")
    private static let state: Parameter = .init("state", .choice(["open", "closed", "all"]), "Which ones (open)")

    private static func list<Row: Model>(
        _ command: String, _ summary: String, parameters: [Parameter] = [], columns: [JSONPath], fields: [JSONPath],
        _ endpoint: @escaping @Sendable (Repository.Name, Query, Service) -> Endpoint<Page<Row>>
    ) -> Command {
        Command(
            command, summary, route: .get("/repos/{owner}/{repo}/\(command)"),
            parameters: [name] + parameters + pageParameters, columns: columns, fields: fields, paging: paging(),
            examples: ["github \(command) mira-example/tidepool"]
        ) { endpoint(try Repository.Name($0.required(name.name)), $0.query(except: name.name), $1) }
    }
}
