import Endpoints
import Essentials
import ModuleKit

/// GitHub's lists, with typed options. A page has 1 to 100 rows, and `query` takes any further parameters.
extension GitHub {
    /// A user's public repositories.
    ///
    /// ```swift
    /// let newest = GitHub.listRepositories(of: "objcio", sort: .pushed)
    /// for try await repository in transport.rows(of: newest).prefix(5) { print(repository.fullName ?? "") }
    /// ```
    public static func listRepositories(
        of login: String, type: UserRepositories? = nil, sort: RepositorySort? = nil, direction: Direction? = nil,
        pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<Repository> {
        pagedList(
            ["type": type?.rawValue, "sort": sort?.rawValue, "direction": direction?.rawValue] + query, size: pageSize
        ) { repositories(of: login, query: $0, on: service) }
    }

    /// An organisation's repositories, with the private ones that the token can see.
    public static func listRepositories(
        ofOrganization login: String, type: OrganizationRepositories? = nil, sort: RepositorySort? = nil,
        direction: Direction? = nil, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<Repository> {
        pagedList(
            ["type": type?.rawValue, "sort": sort?.rawValue, "direction": direction?.rawValue] + query, size: pageSize
        ) { repositories(ofOrganization: login, query: $0, on: service) }
    }

    /// The repositories that the token's user owns or works on.
    public static func listOwnRepositories(
        visibility: Visibility? = nil, sort: RepositorySort? = nil, direction: Direction? = nil, pageSize: Int? = nil,
        query: Query = [:], on service: Service
    ) -> PagedList<Repository> {
        pagedList(
            ["visibility": visibility?.rawValue, "sort": sort?.rawValue, "direction": direction?.rawValue] + query,
            size: pageSize
        ) { repositories(of: nil, query: $0, on: service) }
    }

    /// Who follows a user, or the token's user.
    public static func listFollowers(
        of login: String?, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<User> {
        pagedList(query, size: pageSize) { followers(of: login, query: $0, on: service) }
    }

    /// Whom a user, or the token's user, follows.
    public static func listFollowing(
        of login: String?, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<User> {
        pagedList(query, size: pageSize) { following(of: login, query: $0, on: service) }
    }

    /// The repositories that a user, or the token's user, has starred.
    public static func listStarred(
        by login: String?, sort: StarSort? = nil, direction: Direction? = nil, pageSize: Int? = nil, query: Query = [:],
        on service: Service = service()
    ) -> PagedList<Repository> {
        pagedList(["sort": sort?.rawValue, "direction": direction?.rawValue] + query, size: pageSize) {
            starred(by: login, query: $0, on: service)
        }
    }

    /// The organisations of a user, or of the token's user.
    public static func listOrganizations(
        of login: String?, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<User> {
        pagedList(query, size: pageSize) { organizations(of: login, query: $0, on: service) }
    }

    /// The gists of a user, or of the token's user.
    public static func listGists(
        of login: String?, updatedSince since: Date? = nil, pageSize: Int? = nil, query: Query = [:],
        on service: Service = service()
    ) -> PagedList<Gist> {
        pagedList(["since": since?.formatted(.iso8601)] + query, size: pageSize) {
            gists(of: login, query: $0, on: service)
        }
    }

    /// What a user did lately: at most 300 events of the last 30 days.
    public static func listEvents(
        of login: String, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<Event> {
        pagedList(query, size: pageSize, cap: eventCap) { events(of: login, query: $0, on: service) }
    }

    /// A repository's issues that have all of the labels, pull requests among them.
    ///
    /// ```swift
    /// let bugs = GitHub.listIssues(in: try .init("apple/swift"), state: .closed, labels: ["bug"])
    /// print(try await transport.load(bugs.firstPage).rows.count)
    /// ```
    public static func listIssues(
        in name: Repository.Name, state: State = .open, labels: [String] = [], updatedSince since: Date? = nil,
        sort: IssueSort? = nil, direction: Direction? = nil, pageSize: Int? = nil, query: Query = [:],
        on service: Service = service()
    ) -> PagedList<Issue> {
        let options: Query = [
            "state": state.rawValue, "labels": labels.joinedIfAny(","), "since": since?.formatted(.iso8601),
            "sort": sort?.rawValue, "direction": direction?.rawValue,
        ]
        return pagedList(options + query, size: pageSize) { issues(in: name, query: $0, on: service) }
    }

    /// A repository's pull requests.
    public static func listPulls(
        in name: Repository.Name, state: State = .open, sort: PullSort? = nil, direction: Direction? = nil,
        pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<Issue> {
        pagedList(
            ["state": state.rawValue, "sort": sort?.rawValue, "direction": direction?.rawValue] + query, size: pageSize
        ) { pulls(in: name, query: $0, on: service) }
    }

    /// A repository's releases.
    public static func listReleases(
        in name: Repository.Name, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<Release> {
        pagedList(query, size: pageSize) { releases(in: name, query: $0, on: service) }
    }

    /// A repository's contributors, most commits first.
    public static func listContributors(
        to name: Repository.Name, pageSize: Int? = nil, query: Query = [:], on service: Service = service()
    ) -> PagedList<User> {
        pagedList(query, size: pageSize) { contributors(to: name, query: $0, on: service) }
    }

    /// The first 1,000 users that match words and qualifiers, best first unless sorted.
    public static func listUsers(
        matching text: String, sort: UserSearchSort? = nil, direction: Direction? = nil, pageSize: Int? = nil,
        query: Query = [:], on service: Service = service()
    ) -> PagedList<User> {
        pagedList(["sort": sort?.rawValue, "order": direction?.rawValue] + query, size: pageSize, cap: searchCap) {
            searchUsers(text, query: $0, on: service)
        }
    }

    /// The first 1,000 repositories that match words and qualifiers, best first unless sorted.
    public static func listRepositories(
        matching text: String, sort: RepositorySearchSort? = nil, direction: Direction? = nil, pageSize: Int? = nil,
        query: Query = [:], on service: Service = service()
    ) -> PagedList<Repository> {
        pagedList(["sort": sort?.rawValue, "order": direction?.rawValue] + query, size: pageSize, cap: searchCap) {
            searchRepositories(text, query: $0, on: service)
        }
    }

    /// The first 1,000 issues and pull requests that match words and qualifiers, best first unless sorted.
    public static func listIssues(
        matching text: String, sort: IssueSearchSort? = nil, direction: Direction? = nil, pageSize: Int? = nil,
        query: Query = [:], on service: Service = service()
    ) -> PagedList<Issue> {
        pagedList(["sort": sort?.rawValue, "order": direction?.rawValue] + query, size: pageSize, cap: searchCap) {
            searchIssues(text, query: $0, on: service)
        }
    }

    private static func pagedList<Row>(
        _ query: Query, size: Int?, cap: Int? = nil, endpoint: @escaping @Sendable (Query) -> Endpoint<Page<Row>>
    ) -> PagedList<Row> {
        PagedList(paging(cap: cap), query: query + ["per_page": size?.description], endpoint: endpoint)
    }
}
