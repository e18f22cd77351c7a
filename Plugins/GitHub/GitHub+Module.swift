import Endpoints
import Essentials
import JSON
import ModuleKit

extension GitHub {
    /// The `github` module.
    public static let module: Module = .init(
        "github", summary: "GitHub users, repositories and issues", subject: "Code",
        notes: "Public data needs no token. With a token, leave out LOGIN to mean yourself.",
        base: base.absoluteString, headers: headers,
        authentication: Authentication(
            .bearer, variable: "GH_TOKEN", fallbacks: ["GITHUB_TOKEN"], isRequired: false,
            advice: "Make a token at https://github.com/settings/tokens, or run `gh auth token`."),
        pace: pace, commands: Commands(userCommands + repositoryCommands + searchCommands))

    static let pageParameters: [Parameter] = [
        Parameter("per_page", .integer(min: 1, max: 100), "Rows on a page (30)"),
        Parameter("page", .integer(min: 1), "The page, from 1"),
    ]
    static let direction: Parameter = .init("direction", .choice(["asc", "desc"]), "The direction of the sort")
    static let since: Parameter = .init("since", .timestamp, "Only those updated after this")

    static func sort(_ values: String...) -> Parameter { Parameter("sort", .choice(values), "What to sort by") }

    static func paging(cap: Int? = nil) -> Paging {
        Paging(.link, sizeParameter: "per_page", largestSize: 100, cap: cap)
    }
}
