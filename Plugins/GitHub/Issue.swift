import Essentials
import JSON
import ModuleKit

extension GitHub {
    /// An issue or a pull request.
    public struct Issue: StorableModel {
        static let columns: [JSONPath] = ["number", "state", "title", "user.login", "comments", "updated_at"]
        static let fields: [JSONPath] = [
            "body", "labels.name", "assignees.login", "milestone.title", "pull_request", "draft", "state_reason",
            "created_at",
            "closed_at", "merged_at", "html_url",
        ]

        /// The issue as GitHub sent it.
        public let json: JSON

        /// Wraps a row as the API sends it.
        public init(json: JSON) { self.json = json }

        /// Makes one from its parts, for a preview or a test.
        public init(
            id: Int, number: Int, title: String, isOpen: Bool = true, body: String? = nil, author: User? = nil,
            labels: [String] = [], isPullRequest: Bool = false, link: URL? = nil
        ) {
            let pullRequest: JSON? = isPullRequest ? ["html_url": JSON(link?.absoluteString)] : nil
            json = JSON(fields: [
                "id": id, "number": number, "title": title, "state": isOpen ? "open" : "closed", "body": body,
                "user": author?.json, "labels": labels.map { JSON(fields: ["name": $0]) }, "pull_request": pullRequest,
                "html_url": link,
            ])
        }

        /// Its number in all of GitHub. A pull request has one among issues, and another among pull requests.
        public var id: Int? { json["id"].int }
        /// Its number within the repository.
        public var number: Int? { json["number"].int }
        /// Its title.
        public var title: String? { json["title"].text }
        /// `open` or `closed`.
        public var state: String? { json["state"].text }
        /// Its text, in Markdown.
        public var body: String? { json["body"].text }
        /// Who opened it.
        public var author: User { User(json: json["user"]) }
        /// The names of its labels.
        public var labels: [String] { json[path: "labels.name"].texts }
        /// Whether it is a pull request.
        public var isPullRequest: Bool { !json["pull_request"].isEmpty || !json["head"].isEmpty }

        /// Its page.
        public var link: URL? { json["html_url"].url }
        /// Its author's avatar.
        public var pictures: [URL] { author.pictures }

        /// Its text and history.
        public var card: Card? {
            let kind = isPullRequest ? "Pull request" : "Issue"
            return Card(
                title: title, subtitle: [number.map { "\(kind) #\($0)" }, state, author.login].joinedIfAny(),
                paragraphs: [body],
                facts: [
                    "Branch": [json["head"]["label"].text, json["base"]["ref"].text].joinedIfAny(" → "),
                    "Labels": labels.joinedIfAny(", "),
                    "Assignees": json[path: "assignees.login"].texts.joinedIfAny(", "),
                    "Milestone": json["milestone"]["title"].text, "Comments": json["comments"].text,
                    "Opened": json["created_at"].day, "Merged": json["merged_at"].day, "Closed": json["closed_at"].day,
                ])
        }
    }
}
