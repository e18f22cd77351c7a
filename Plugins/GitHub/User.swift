import Endpoints
import Essentials
import JSON
import ModuleKit

extension GitHub {
    /// A user, organisation, bot or contributor. Lists send little more than the login.
    public struct User: StorableModel {
        static let columns: [JSONPath] = ["login", "type", "html_url"]
        static let fields: [JSONPath] = ["id", "avatar_url", "site_admin"]

        /// The user as GitHub sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        ///
        /// ```swift
        /// let mira = GitHub.User(id: 1, login: "mira-example", followers: 3)
        /// print(mira.json)  // {"id":1,"login":"mira-example","followers":3}
        /// ```
        public init(
            id: Int, login: String, name: String? = nil, bio: String? = nil, location: String? = nil,
            followers: Int? = nil, publicRepositories: Int? = nil, link: URL? = nil, picture: URL? = nil
        ) {
            json = JSON(fields: [
                "id": id, "login": login, "name": name, "bio": bio, "location": location, "followers": followers,
                "public_repos": publicRepositories, "html_url": link, "avatar_url": picture,
            ])
        }

        /// The login, which an anonymous contributor lacks.
        public var login: String? { json["login"].text }
        /// The number that never changes. Anonymous contributors have none, so tell them apart by `\.self`.
        public var id: Int? { json["id"].int }
        /// The full name.
        public var name: String? { json["name"].text }
        /// What the user or organisation says about itself.
        public var bio: String? { json["bio"].text ?? json["description"].text }
        /// The place that the profile names.
        public var location: String? { json["location"].text }
        /// The number of followers.
        public var followers: Int? { json["followers"].int }
        /// The number of public repositories.
        public var publicRepositories: Int? { json["public_repos"].int }

        /// The profile page. A list of organisations sends none, so it is made from the login.
        public var link: URL? {
            json["html_url"].url ?? login.flatMap { URL(web: "https://github.com/" + $0.pathSegment) }
        }

        /// The avatar.
        public var pictures: [URL] { [json["avatar_url"].url].compactMap(\.self) }

        /// The profile.
        public var card: Card? {
            Card(
                title: name ?? login, subtitle: [name == nil ? nil : login, json["type"].text].joinedIfAny(),
                paragraphs: [bio],
                facts: [
                    "Company": json["company"].text, "Location": location, "Site": json["blog"].text,
                    "Email": json["email"].text, "Repositories": json["public_repos"].text,
                    "Gists": json["public_gists"].text, "Followers": json["followers"].text,
                    "Following": json["following"].text, "Commits": json["contributions"].text,
                    "Joined": json["created_at"].day,
                ])
        }
    }
}
