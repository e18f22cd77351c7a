import Endpoints
import Essentials
import JSON
import ModuleKit

/// GitHub's REST API, as typed endpoints. In each, `query` takes the API's own parameters.
///
/// ```swift
/// let user = try await URLSession.shared.load(GitHub.user(login: "objcio"))
/// print(user.name ?? "")
/// ```
public enum GitHub {
    static let base: URL = .init(literal: "https://api.github.com")
    static let headers: Headers = [
        "Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28",
    ]
    static let searchCap: Int = 1000
    static let eventCap: Int = 300

    /// The API at github.com, or at another address such as an Enterprise Server's `https://HOST/api/v3`.
    public static func service(base: URL? = nil, token: Secret? = nil) -> Service {
        var service = Service(base: base ?? Self.base, headers: headers)
        service.headers["User-Agent"] = "apish"
        service.credentials = token.map { [Credential($0, in: .bearer)] } ?? []
        return service
    }

    /// A user, organisation or bot. Without a login, the token's own user.
    public static func user(login: String?, on service: Service = service()) -> Endpoint<User> {
        record(service.request(.get, login.map { "/users/\($0)" } ?? "/user"), User.init)
    }

    /// A user's public repositories. Without a login, all that the token can see.
    public static func repositories(of login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Repository>>
    { list(service.request(.get, path("repos", of: login), query: query), Repository.init) }

    /// An organisation's repositories, with the private ones that the token can see.
    public static func repositories(ofOrganization login: String, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Repository>>
    { list(service.request(.get, "/orgs/\(login)/repos", query: query), Repository.init) }

    /// Who follows a user, or the token's user.
    public static func followers(of login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<User>>
    { list(service.request(.get, path("followers", of: login), query: query), User.init) }

    /// Whom a user, or the token's user, follows.
    public static func following(of login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<User>>
    { list(service.request(.get, path("following", of: login), query: query), User.init) }

    /// The repositories that a user, or the token's user, has starred.
    public static func starred(by login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Repository>>
    { list(service.request(.get, path("starred", of: login), query: query), Repository.init) }

    /// The organisations of a user, or of the token's user.
    public static func organizations(of login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<User>>
    { list(service.request(.get, path("orgs", of: login), query: query), User.init) }

    /// The gists of a user, or of the token's user.
    public static func gists(of login: String?, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Gist>>
    { list(service.request(.get, login.map { "/users/\($0)/gists" } ?? "/gists", query: query), Gist.init) }

    /// What a user did lately: at most 300 events of the last 30 days.
    public static func events(of login: String, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Event>>
    { list(service.request(.get, path("events", of: login), query: query), Event.init) }

    /// One repository.
    public static func repository(_ name: Repository.Name, on service: Service = service()) -> Endpoint<Repository> {
        record(service.request(.get, "/repos/\(name.owner)/\(name.name)"), Repository.init)
    }

    /// A repository's issues, pull requests among them.
    public static func issues(in name: Repository.Name, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Issue>>
    { list(service.request(.get, name.path("issues"), query: query), Issue.init) }

    /// A repository's pull requests.
    public static func pulls(in name: Repository.Name, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Issue>>
    { list(service.request(.get, name.path("pulls"), query: query), Issue.init) }

    /// A repository's releases.
    public static func releases(in name: Repository.Name, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Release>>
    { list(service.request(.get, name.path("releases"), query: query), Release.init) }

    /// A repository's contributors, most commits first.
    public static func contributors(to name: Repository.Name, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<User>>
    { list(service.request(.get, name.path("contributors"), query: query), User.init) }

    /// The users that match words and qualifiers.
    public static func searchUsers(_ text: String, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<User>>
    { search(service.request(.get, "/search/users", query: ["q": text] + query), User.init) }

    /// The repositories that match words and qualifiers.
    public static func searchRepositories(_ text: String, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Repository>>
    { search(service.request(.get, "/search/repositories", query: ["q": text] + query), Repository.init) }

    /// The issues and pull requests that match words and qualifiers.
    public static func searchIssues(_ text: String, query: Query = [:], on service: Service = service())
        -> Endpoint<Page<Issue>>
    { search(service.request(.get, "/search/issues", query: ["q": text] + query), Issue.init) }

    private static func path(_ list: String, of login: String?) -> URLPath {
        login.map { "/users/\($0)/\(list)" } ?? "/user/\(list)"
    }

    private static func record<Row>(_ request: Request, _ model: @escaping @Sendable (JSON) -> Row) -> Endpoint<Row> {
        Endpoint(request) { json, _ in
            guard json.member("id") ?? json.member("login") ?? json.member("full_name") != nil else {
                throw MissingEnvelope("an `id`")
            }
            return model(json)
        }
    }

    private static func list<Row>(_ request: Request, _ model: @escaping @Sendable (JSON) -> Row) -> Endpoint<Page<Row>>
    {
        Endpoint(request) { json, response in
            guard json.kind == .array || response.status == 204 else { throw MissingEnvelope("a list") }
            return Page(json.elements.map(model), next: response.link("next")?.absoluteString)
        }
    }

    private static func search<Row>(_ request: Request, _ model: @escaping @Sendable (JSON) -> Row) -> Endpoint<
        Page<Row>
    > {
        Endpoint(request) { json, response in
            Page(
                try json.rows(at: "items").map(model), total: json["total_count"].int,
                next: response.link("next")?.absoluteString,
                note: json["incomplete_results"].bool == true ? "GitHub ran out of time; matches may be missing." : nil)
        }
    }
}
