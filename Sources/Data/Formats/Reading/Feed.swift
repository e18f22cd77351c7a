import JSON

extension Decoded {
    /// An RSS or Atom feed gives its entries, each with `title` and `link` as text. Other XML is one record.
    init(xml document: JSON) {
        self = Self.entries(in: document).map { Decoded(rows: $0.asList.map(Self.entry)) } ?? Decoded(document)
        whole = document
    }

    /// `nil` for what is no feed. Other documents have a root named `feed` or `rdf:RDF` too.
    private static func entries(in document: JSON) -> JSON? {
        if let channel = document["rss"].member("channel") { return channel["item"] }
        if document["rdf:RDF"].member("channel") != nil { return document["rdf:RDF"]["item"] }
        let feed = document["feed"]
        return feed["@xmlns"].text == "http://www.w3.org/2005/Atom" ? feed["entry"] : feed.member("entry")
    }

    private static func entry(_ entry: JSON) -> JSON {
        let links = entry["link"].asList
        let page = links.first { $0["@rel"].text ?? "alternate" == "alternate" } ?? links.first ?? .null
        let link = page["@href"].text ?? page.ownText
        let others = entry.members.filter { $0.key != "title" && $0.key != "link" }.map { ($0.key, $0.value) }
        let otherLinks = links.count > 1 ? [("links", entry["link"])] : []
        // A title of XHTML has no text of its own, and is kept as it is.
        let title = entry["title"].ownText.map { JSON($0) } ?? entry["title"].member("div") ?? .null
        return JSON(object: [("title", title), ("link", JSON(link))] + others + otherLinks)
    }
}

extension JSON {
    /// XML does not tell a list of one from a single element.
    fileprivate var asList: [JSON] { kind == .array ? elements : kind == .null ? [] : [self] }

    fileprivate var ownText: String? { text ?? self["#text"].text }
}
