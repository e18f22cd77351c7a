import Endpoints
import Essentials
import JSON
import ModuleKit

extension GitHub {
    /// A release of a repository.
    public struct Release: StorableModel {
        /// The release as GitHub sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(id: Int, tag: String, published: Date? = nil, link: URL? = nil) {
            json = JSON(fields: ["id": id, "tag_name": tag, "published_at": published, "html_url": link])
        }

        /// The number that never changes.
        public var id: Int? { json["id"].int }
        /// Its tag.
        public var tag: String? { json["tag_name"].text }
        /// When it was published; `nil` for a draft.
        public var published: Date? { json["published_at"].date }
        /// Its page.
        public var link: URL? { json["html_url"].url }

        /// Its notes and files.
        public var card: Card? {
            Card(
                title: json["name"].text ?? tag,
                subtitle: [tag, json["published_at"].day, json["author"]["login"].text].joinedIfAny(),
                paragraphs: [json["body"].text], facts: ["Files": json[path: "assets.name"].texts.joinedIfAny("\n")])
        }
    }

    /// A gist.
    public struct Gist: StorableModel {
        /// The gist as GitHub sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(id: String, summary: String? = nil, files: [String] = [], link: URL? = nil) {
            let entries = JSON(object: files.map { ($0, JSON(fields: ["filename": $0])) })
            json = JSON(fields: ["id": id, "description": summary, "files": entries, "html_url": link])
        }

        /// Its id.
        public var id: String? { json["id"].text }
        /// The line that describes it.
        public var summary: String? { json["description"].text }
        /// The names of its files.
        public var files: [String] { json["files"].members.map(\.key) }
        /// Its page.
        public var link: URL? { json["html_url"].url }

        /// Its description and files.
        public var card: Card? {
            Card(
                title: summary ?? files.first, subtitle: json["owner"]["login"].text,
                facts: [
                    "Files": files.joinedIfAny("\n"), "Comments": json["comments"].text,
                    "Updated": json["updated_at"].day,
                ])
        }
    }

    /// Something that a user did.
    public struct Event: StorableModel {
        /// The event as GitHub sent it. Its `payload` varies with the type.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(id: String, type: String, repository: String? = nil, created: Date? = nil) {
            json = JSON(fields: [
                "id": id, "type": type, "repo": JSON(fields: ["name": repository]), "created_at": created,
            ])
        }

        /// Its id.
        public var id: String? { json["id"].text }
        /// Its type, such as `PushEvent`.
        public var type: String? { json["type"].text }
        /// The repository, as `OWNER/REPO`.
        public var repository: String? { json["repo"]["name"].text }
        /// When it happened.
        public var created: Date? { json["created_at"].date }

        /// The page of what it is about, else of its repository.
        public var link: URL? {
            // A pull request in an event has a number, but no address or title.
            let pull = pullRequestNumber.map { "/pull/\($0)" } ?? ""
            return subject["html_url"].url ?? repository.flatMap { URL(web: "https://github.com/" + $0 + pull) }
        }

        /// The actor's avatar.
        public var pictures: [URL] { User(json: json["actor"]).pictures }

        /// Who did what, and where.
        public var card: Card? {
            Card(
                title: [type, repository].joinedIfAny(" in "),
                subtitle: [json["actor"]["login"].text, json["created_at"].text].joinedIfAny(),
                facts: [
                    "Action": json["payload"]["action"].text, "Title": subject["title"].text ?? subject["name"].text,
                    "Pull request": pullRequestNumber.map { "#\($0)" }, "Ref": json["payload"]["ref"].text,
                ])
        }

        private var pullRequestNumber: Int? { json["payload"]["pull_request"]["number"].int }

        private var subject: JSON {
            ["pull_request", "issue", "release", "forkee"].lazy.compactMap(json["payload"].member).first ?? .null
        }
    }
}
