import Endpoints
import JSON
import ModuleKit

extension GitHub {
    /// The commands that take a login.
    static let userCommands: [Command] = [
        Command(
            "user", "A user's or an organisation's profile", route: .get("/users/{login}"), parameters: [login],
            columns: ["login", "name", "location", "followers", "public_repos"], fields: User.fields,
            examples: ["github user mira-example"]
        ) { arguments, service in user(login: arguments["login"], on: service).map(Page.init(record:)) },
        Command(
            "repos", "A user's repositories",
            notes: "GitHub cannot sort these by stars; add `--all | sort stargazers_count desc`.",
            route: .get("/users/{login}/repos"), parameters: [login] + repositoryFilters + pageParameters,
            columns: Repository.columns(named: "name"), fields: Repository.fields, paging: paging(),
            examples: ["github repos mira-example --all | sort stargazers_count desc | take 3"]
        ) { arguments, service in
            try checkRepositoryFilters(arguments)
            let query = arguments.query(except: "login", "org")
            return arguments["org"] == "true"
                ? repositories(ofOrganization: try arguments.required("login"), query: query, on: service)
                : repositories(of: try owner(in: arguments, service), query: query, on: service)
        },
        list("followers", "Who follows a user", columns: User.columns, fields: User.fields, followers),
        list("following", "Whom a user follows", columns: User.columns, fields: User.fields, following),
        list(
            "starred", "The repositories that a user has starred", parameters: [sort("created", "updated"), direction],
            columns: Repository.columns(named: "full_name"), fields: Repository.fields, starred),
        list("orgs", "A user's organisations", columns: ["login", "description"], organizations),
        list(
            "gists", "A user's gists", parameters: [since], columns: ["updated_at", "description", "html_url"], gists),
        Command(
            "events", "What a user did in the last 30 days", route: .get("/users/{login}/events"),
            parameters: [.segment("login", .text, login.summary)] + pageParameters,
            columns: ["created_at", "type", "repo.name"], fields: ["actor.login", "payload.action", "payload.ref"],
            paging: paging(cap: eventCap), examples: ["github events mira-example | count by type"]
        ) { events(of: try $0.required("login"), query: $0.query(except: "login"), on: $1) },
    ]

    private static let login: Parameter = .init(
        "login", .text, "A user or an organisation", position: .positional, traits: .inPath)

    private static let repositoryFilters: [Parameter] = [
        Parameter(
            "type", .choice(["all", "owner", "member", "public", "private", "forks", "sources"]),
            "Which ones; forks and sources need org=true, public and private that or your own list"),
        sort("created", "updated", "pushed", "full_name"), direction,
        Parameter("org", .flag(), "Ask for an organisation's list, which has its private ones too"),
        Parameter("visibility", .choice(["all", "public", "private"]), "Of your own"),
        Parameter(
            "affiliation", .text(suggesting: ["owner", "collaborator", "organization_member"]),
            "Of your own; several with commas"),
        Parameter("since", .timestamp, "Of your own, those updated after this"),
        Parameter("before", .timestamp, "Of your own, those updated before this"),
    ]

    /// One command stands for three lists, and GitHub silently ignores a filter that belongs to another.
    private static func checkRepositoryFilters(_ arguments: Arguments) throws {
        try arguments.forbid("type", with: "visibility", "affiliation")
        if arguments["login"] != nil,
            let own = ["visibility", "affiliation", "since", "before"].first(where: { arguments[$0] != nil })
        {
            throw InvalidArgument("\(own) is only for your own repositories; leave out LOGIN")
        }
        let types: [String] =
            if arguments["org"] == "true" {
                ["all", "public", "private", "forks", "sources", "member"]
            } else if arguments["login"] == nil {
                ["all", "owner", "public", "private", "member"]
            } else {
                ["all", "owner", "member"]
            }
        if let type = arguments["type"], !types.contains(type) {
            throw InvalidArgument("this list has no type=\(type); it has \(types.joined(separator: ", "))")
        }
    }

    private static func list<Row: Model>(
        _ name: String, _ summary: String, parameters: [Parameter] = [], columns: [JSONPath], fields: [JSONPath] = [],
        _ endpoint: @escaping @Sendable (String?, Query, Service) -> Endpoint<Page<Row>>
    ) -> Command {
        Command(
            name, summary, route: .get("/users/{login}/\(name)"), parameters: [login] + parameters + pageParameters,
            columns: columns, fields: fields, paging: paging(), examples: ["github \(name) mira-example"]
        ) { endpoint(try owner(in: $0, $1), $0.query(except: "login"), $1) }
    }

    /// With no login and no token, GitHub would refuse, or list everybody's gists.
    private static func owner(in arguments: Arguments, _ service: Service) throws -> String? {
        guard arguments["login"] != nil || !service.credentials.isEmpty else {
            throw InvalidArgument("LOGIN is missing; it can be left out only when GH_TOKEN is set")
        }
        return arguments["login"]
    }
}
