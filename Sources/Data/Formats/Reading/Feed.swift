import Endpoints
import Essentials
import JSON
import ModuleKit

extension Decoded {
    /// An RSS or Atom feed gives its entries. Other XML is one record.
    ///
    /// - Parameter address: Where it came from, which its links may be relative to.
    init(xml document: JSON, at address: URL?) {
        self = Feed(document, at: address).map { Decoded(rows: $0.rows) } ?? Decoded(document)
        whole = document
    }
}

/// A feed's entries, each with `title` and a whole `link`. An element with text is that text, and its attributes stand
/// beside it as `name@attribute`.
struct Feed {
    private let entries: [JSON]
    private let base: URL?

    /// `nil` for what is no feed. Other documents have a root named `feed` or `rdf:RDF` too.
    init?(_ document: JSON, at address: URL?) {
        guard let entries = Self.entries(in: document), let root = document.members.first?.value else { return nil }
        self.entries = entries.asList
        base = [root, root["channel"]].reduce(address) { Self.base(of: $1, within: $0) }
    }

    var rows: [JSON] { entries.map(row) }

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

    private static func base(of element: JSON, within outer: URL?) -> URL? {
        element["@xml:base"].text.flatMap { URL(reference: $0, relativeTo: outer) } ?? outer
    }

    private func row(of entry: JSON) -> JSON {
        let others = entry.members.filter { $0.key != "title" && $0.key != "link" }.flatMap(Self.fields)
        let otherLinks = entry["link"].asList.count > 1 ? [("links", entry["link"])] : []
        return JSON(object: [("title", Self.title(of: entry)), ("link", JSON(link(of: entry)))] + others + otherLinks)
    }

    /// A title with markup in it is kept as it is, since its own text would lack the marked words.
    private static func title(of entry: JSON) -> JSON {
        let title = entry["title"]
        guard title.isOnlyText else { return title.member("div") ?? title }
        return JSON(title["@type"].text == "html" ? title.ownText?.withoutHTML : title.ownText)
    }

    /// With no link, a `guid` is one unless it says otherwise.
    private func link(of entry: JSON) -> String? {
        let links = entry["link"].asList
        let page = links.first { $0["@rel"].text ?? "alternate" == "alternate" } ?? links.first ?? .null
        guard let reference = page["@href"].text ?? page.ownText else {
            let guid = entry["guid"]
            return guid["@isPermaLink"].bool == false ? nil : guid.ownText.flatMap { URL(web: $0) == nil ? nil : $0 }
        }
        guard !reference.contains("://") else { return reference }
        let base = [entry, page].reduce(base) { Self.base(of: $1, within: $0) }
        return URL(reference: reference, relativeTo: base)?.absoluteString ?? reference
    }

    private static func fields(name: String, element: JSON) -> [(String, JSON)] {
        let parts = element.asList
        guard parts.allSatisfy(\.isOnlyText), parts.contains(where: { $0.member("#text") != nil }) else {
            return [(name, element)]
        }
        func each(_ value: (JSON) -> JSON) -> JSON {
            element.kind == .array ? JSON(array: parts.map(value)) : value(element)
        }
        let attributes = parts.flatMap(\.members).map(\.key).filter { $0.hasPrefix("@") }.distinct()
        return [(name, each { JSON($0.ownText ?? "") })] + attributes.map { key in (name + key, each { $0[key] }) }
    }
}

extension JSON {
    /// XML does not tell a list of one from a single element.
    package var asList: [JSON] { kind == .array ? elements : kind == .null ? [] : [self] }

    fileprivate var ownText: String? { text ?? self["#text"].text }

    /// Whether the element has no others in it.
    fileprivate var isOnlyText: Bool {
        kind != .array && members.allSatisfy { $0.key == "#text" || $0.key.hasPrefix("@") }
    }

    fileprivate func droppingFromKeys(_ prefix: String) -> JSON {
        guard !prefix.isEmpty, kind == .object else { return self }
        return JSON(object: members.map { (String($0.trimmingPrefix(prefix)), $1) })
    }
}
