import JSON

extension Decoded {
    /// An RSS or Atom feed gives its entries, each with `title` and `link` as text. Other XML is one record.
    init(xml document: JSON) {
        let entries =
            document.member("rss")?["channel"]["item"] ?? document.member("rdf:RDF")?["item"]
            ?? document.member("feed")?["entry"]
        self = entries.map { Decoded(rows: $0.asList.map(Self.entry)) } ?? Decoded(document)
        whole = document
    }

    private static func entry(_ entry: JSON) -> JSON {
        let links = entry["link"].asList
        let page = links.first { $0["@rel"].text ?? "alternate" == "alternate" } ?? links.first ?? .null
        let link = page["@href"].text ?? page.ownText
        let others = entry.members.filter { $0.key != "title" && $0.key != "link" }.map { ($0.key, $0.value) }
        let otherLinks = links.count > 1 ? [("links", entry["link"])] : []
        return JSON(object: [("title", JSON(entry["title"].ownText)), ("link", JSON(link))] + others + otherLinks)
    }
}

extension JSON {
    /// XML does not tell a list of one from a single element.
    fileprivate var asList: [JSON] { kind == .array ? elements : kind == .null ? [] : [self] }

    fileprivate var ownText: String? { text ?? self["#text"].text }
}
