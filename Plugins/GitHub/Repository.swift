import Endpoints
import Essentials
import JSON
import ModuleKit

extension GitHub {
    /// A repository.
    public struct Repository: StorableModel {
        static let fields: [JSONPath] = [
            "name", "full_name", "owner.login", "fork", "archived", "forks_count", "open_issues_count", "topics",
            "license.spdx_id", "license.name", "homepage", "created_at", "updated_at", "html_url",
        ]

        static func columns(named name: JSONPath) -> [JSONPath] {
            [name, "language", "stargazers_count", "pushed_at", "description"]
        }

        /// The repository as GitHub sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            id: Int, name: String, owner: User, summary: String? = nil, language: String? = nil, stars: Int? = nil,
            isFork: Bool = false, link: URL? = nil
        ) {
            json = JSON(fields: [
                "id": id, "name": name, "full_name": [owner.login, name].joinedIfAny("/"), "owner": owner.json,
                "description": summary, "language": language, "stargazers_count": stars, "fork": isFork,
                "html_url": link,
            ])
        }

        /// The number that never changes.
        public var id: Int? { json["id"].int }
        /// The name with its owner's.
        public var fullName: String? { json["full_name"].text }
        /// The line that describes it.
        public var summary: String? { json["description"].text }
        /// Its main language.
        public var language: String? { json["language"].text }
        /// The number of stars.
        public var stars: Int? { json["stargazers_count"].int }
        /// Whether it is a fork.
        public var isFork: Bool { json["fork"].bool == true }
        /// Its owner.
        public var owner: User { User(json: json["owner"]) }

        /// Its page.
        public var link: URL? { json["html_url"].url }
        /// Its owner's avatar.
        public var pictures: [URL] { owner.pictures }

        /// Its description and figures.
        public var card: Card? {
            Card(
                title: fullName,
                subtitle: [language, isFork ? "fork" : nil, json["archived"].bool == true ? "archived" : nil]
                    .joinedIfAny(),
                paragraphs: [summary],
                facts: [
                    "Stars": json["stargazers_count"].text, "Forks": json["forks_count"].text,
                    "Open issues": json["open_issues_count"].text, "Topics": json["topics"].texts.joinedIfAny(", "),
                    "Licence": json["license"]["name"].text, "Fork of": json["parent"]["full_name"].text,
                    "Site": json["homepage"].text, "Created": json["created_at"].day, "Pushed": json["pushed_at"].day,
                ])
        }
    }
}

extension GitHub.Repository {
    /// A repository's name with its owner's.
    public struct Name: Hashable, Sendable, CustomStringConvertible {
        /// The owner's login.
        public let owner: String
        /// The repository's own name.
        public let name: String

        /// Makes a name from its parts.
        public init(owner: String, name: String) {
            self.owner = owner
            self.name = name
        }

        /// Reads `OWNER/REPO`, or the repository's HTTPS address, with or without `.git`.
        public init(_ text: String) throws {
            let parts = text.trimmingPrefix("https://github.com/").split(separator: "/")
            guard parts.count == 2, !parts.contains("."), !parts.contains("..") else {
                throw InvalidArgument("`\(text)` is not OWNER/REPO, such as apple/swift")
            }
            self.init(owner: String(parts[0]), name: String(parts[1].dropLast(parts[1].hasSuffix(".git") ? 4 : 0)))
        }

        /// The name as `OWNER/REPO`.
        public var description: String { owner + "/" + name }

        func path(_ list: String) -> URLPath { "/repos/\(owner)/\(name)/\(list)" }
    }
}
