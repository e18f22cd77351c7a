import JSON

extension Decoded {
    /// An RSS or Atom feed gives its entries, each with `title` and `link` as text. Other XML is one record.
    init(xml document: JSON) {
        self = Self.entries(in: document).map { Decoded(rows: $0.asList.map(Self.entry)) } ?? Decoded(document)
        whole = document
    }

    /// `nil` for what is no feed. Other documents have a root named `feed` or `rdf:RDF` too.
    private static func entries(in document: JSON) -> JSON? {
        if let channels = document["rss"].member("channel") {
            return JSON(array: (channels.asList + [document["rss"]]).flatMap { $0["item"].asList })
        }
        let rdf = document["rdf:RDF"]
        if rdf.member("channel") != nil {
            return rdf.member("item") ?? rdf.members.first { $0.key.hasSuffix(":item") }?.value ?? .null
        }
        guard let (root, feed) = document.members.first else { return nil }
        // Atom's names may have a prefix, as in `<a:feed xmlns:a=…>`.
        let prefix = root.hasSuffix(":feed") ? String(root.dropLast("feed".count)) : ""
        guard root == prefix + "feed" else { return nil }
        let namespace = feed[prefix.isEmpty ? "@xmlns" : "@xmlns:" + prefix.dropLast()].text
        guard namespace == "http://www.w3.org/2005/Atom" else { return feed.member("entry") }
        return JSON(array: feed[prefix + "entry"].asList.map { $0.droppingFromKeys(prefix) })
    }

    private static func entry(_ entry: JSON) -> JSON {
        let links = entry["link"].asList
        let page = links.first { $0["@rel"].text ?? "alternate" == "alternate" } ?? links.first ?? .null
        let link = page["@href"].text ?? page.ownText
        let others = entry.members.filter { $0.key != "title" && $0.key != "link" }.map { ($0.key, $0.value) }
        let otherLinks = links.count > 1 ? [("links", entry["link"])] : []
        // A title with markup in it is kept as it is, since its own text would lack the marked words.
        let whole = entry["title"]
        let isPlain = whole.kind != .array && whole.members.allSatisfy { $0.key == "#text" || $0.key.hasPrefix("@") }
        let title = isPlain ? JSON(whole.ownText) : whole.member("div") ?? whole
        return JSON(object: [("title", title), ("link", JSON(link))] + others + otherLinks)
    }
}

extension JSON {
    /// XML does not tell a list of one from a single element.
    fileprivate var asList: [JSON] { kind == .array ? elements : kind == .null ? [] : [self] }

    fileprivate var ownText: String? { text ?? self["#text"].text }

    fileprivate func droppingFromKeys(_ prefix: String) -> JSON {
        guard !prefix.isEmpty, kind == .object else { return self }
        return JSON(object: members.map { (String($0.trimmingPrefix(prefix)), $1) })
    }
}
