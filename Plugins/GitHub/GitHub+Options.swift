/// The choices that the typed lists take.
extension GitHub {
    /// The direction of a sort.
    public enum Direction: String, CaseIterable, Codable, Sendable {
        case ascending = "asc"
        case descending = "desc"
    }

    /// Which issues or pull requests to list.
    public enum State: String, CaseIterable, Codable, Sendable {
        case open, closed, all
    }

    /// Which of a user's repositories to list.
    public enum UserRepositories: String, CaseIterable, Codable, Sendable {
        case all, owner, member
    }

    /// Which of an organisation's repositories to list.
    public enum OrganizationRepositories: String, CaseIterable, Codable, Sendable {
        case all, `public`, `private`, forks, sources, member
    }

    /// Which of the token's own repositories to list.
    public enum Visibility: String, CaseIterable, Codable, Sendable {
        case all, `public`, `private`
    }

    /// What a list of repositories is sorted by.
    public enum RepositorySort: String, CaseIterable, Codable, Sendable {
        case created, updated, pushed
        case fullName = "full_name"
    }

    /// What starred repositories are sorted by: when they were starred, or last pushed to.
    public enum StarSort: String, CaseIterable, Codable, Sendable {
        case created, updated
    }

    /// What a repository's issues are sorted by.
    public enum IssueSort: String, CaseIterable, Codable, Sendable {
        case created, updated, comments
    }

    /// What a repository's pull requests are sorted by.
    public enum PullSort: String, CaseIterable, Codable, Sendable {
        case created, updated, popularity
        case longRunning = "long-running"
    }

    /// What the users that a search finds are sorted by.
    public enum UserSearchSort: String, CaseIterable, Codable, Sendable {
        case followers, repositories, joined
    }

    /// What the repositories that a search finds are sorted by.
    public enum RepositorySearchSort: String, CaseIterable, Codable, Sendable {
        case stars, forks
        case helpWantedIssues = "help-wanted-issues"
        case updated
    }

    /// What the issues that a search finds are sorted by.
    public enum IssueSearchSort: String, CaseIterable, Codable, Sendable {
        case comments, reactions
        case thumbsUp = "reactions-+1"
        case thumbsDown = "reactions--1"
        case smile = "reactions-smile"
        case thinkingFace = "reactions-thinking_face"
        case heart = "reactions-heart"
        case tada = "reactions-tada"
        case interactions, created, updated
    }
}
