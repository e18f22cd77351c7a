import Endpoints
import Essentials
import JSON
import Text

/// What one answer says about the pages of its list, read by the ``PagingConventions``.
struct PageSigns {
    private(set) var link: URL?
    private(set) var cursor: (value: String, parameters: [String])?
    /// Whether it has a place for links or cursors, so that the lack of a next one means the end.
    private(set) var usesLinks: Bool = false
    private(set) var hasMore: Bool?
    private(set) var total: Int?
    /// The total that a header gives, which some servers get right where their body counts only the page.
    private(set) var totalInHeader: Int?
    /// A figure that may be the total, or only the size of the page.
    private(set) var count: Int?
    private(set) var pageCount: Int?
    private(set) var pageSize: Int?
    private(set) var nextPageNumber: Int?
    /// How this page was numbered, and its number or offset.
    private(set) var numbering: (style: Paging.Style, value: Int)?

    /// Parameters to send back all together, as MediaWiki gives them.
    private(set) var continuation: [String: String]?
    /// A field that sounds like the way to a next page, but follows no known convention.
    private(set) var unknownSign: String?
    /// A field that is known to lead to the next page, but whose value cannot be sent back as one parameter.
    private(set) var unusableNext: String?

    private let address: URL?
    private var possibleCursor: String?

    /// `holders` are the objects on the way from the whole body to the rows.
    init(_ response: Response, holders: [JSON]) {
        address = response.url
        readLinkHeader(of: response)
        for (name, meaning) in PagingConventions.headers {
            if let value = response.headers[name] { read(JSON(value), named: name, as: meaning) }
        }
        // PostgREST and its like: `0-24/137`.
        if let range = response.headers["Content-Range"], !range.hasPrefix("bytes") {
            read(JSON(range.split(separator: "/").last.map(String.init)), named: "Content-Range", as: .total)
        }
        totalInHeader = total
        for holder in holders.reversed() { readFields(of: holder, under: "", depth: 0) }
        if usesLinks { total = total ?? count }
        if let possibleCursor, !isCertain, total == nil, address?.queryItems["cursor"] != possibleCursor {
            readNext(JSON(possibleCursor), parameters: ["cursor"])
        }
    }

    /// Whether the answer says outright that it is a page.
    var isCertain: Bool { usesLinks || hasMore != nil || pageCount != nil || continuation != nil }

    /// Whether the answer gives a link, a number or a cursor for the next page.
    var pointsOnward: Bool { link != nil || nextPageNumber != nil || cursor != nil }

    /// Whether the answer says nothing at all of paging.
    var isSilent: Bool { !isCertain && total == nil && count == nil }

    private mutating func readLinkHeader(of response: Response) {
        guard response.headers["Link"] != nil else { return }
        let next = response.linkElement("next")
        link = response.link("next")
        usesLinks = link != nil || PagingConventions.otherRelations.contains { response.linkElement($0) != nil }
        // Sentry always links to a next page, and says beside the link whether that has rows.
        hasMore = next?.parameters["results"].flatMap { Bool($0) }
    }

    private mutating func readFields(of object: JSON, under parent: String, depth: Int) {
        for (key, value) in object.members {
            let name = key.lettersAndDigits
            switch value.kind {
            case .object where depth < 3 && PagingConventions.containers.contains(name):
                readFields(of: value, under: name, depth: depth + 1)
                if name.hasPrefix("next"), !value.isEmpty { noteUnusableNext(value, named: key) }
            case .object where name == "total" && value.member("relation") != nil:
                // Elasticsearch's. Any other such object is more likely an amount of money.
                read(value["value"], named: key, as: .total)
            case .array where name == "links" || name == "link", .object where name == "link":
                readLinks(value.kind == .array ? value.elements : [value])
            case .object where name == "continue" && !value.isEmpty:
                continuation = Dictionary(value.members.map { ($0, $1.scalar ?? "") }) { _, last in last }
            case .array:
                // Elasticsearch's cursor is a list of values. A list of objects is more likely rows.
                if case .next? = PagingConventions.fields[name], value[0].scalar != nil {
                    noteUnusableNext(value, named: key)
                }
            case .object where depth < 3 && PagingConventions.describesPages(value):
                readFields(of: value, under: name, depth: depth + 1)
            default:
                readField(value, named: key, normalized: name, under: parent)
            }
        }
    }

    /// Links that each name their relation, as in FHIR and Atom.
    private mutating func readLinks(_ links: [JSON]) {
        guard let next = links.first(where: { $0["rel"].text ?? $0["relation"].text ?? $0["@rel"].text == "next" })
        else { return }
        readNext(next.member("href") ?? next.member("@href") ?? next["url"], parameters: [])
    }

    private mutating func readField(_ value: JSON, named key: String, normalized name: String, under parent: String) {
        // A cursor within the link to another page leads there, not onward.
        let leadsElsewhere = PagingConventions.otherRelations.contains(parent)
        let underParent = parent.isEmpty ? nil : PagingConventions.fields[parent + name]
        guard let meaning = underParent ?? (leadsElsewhere ? nil : PagingConventions.fields[name]) else {
            guard !leadsElsewhere, PagingConventions.hintsAtMore(name) else { return }
            let isSet = !value.isEmpty && value.bool != false && value.int != 0
            if isSet { unknownSign = unknownSign ?? key }
            return
        }
        // An element of XML that has attributes keeps its text apart.
        let content = value.member("#text") ?? value
        if case .moreIfPresent = meaning { return read(value, named: key, as: meaning) }
        guard content.kind == .object else { return read(content, named: key, as: meaning) }
        if case .next = meaning, !content.isEmpty { noteUnusableNext(content, named: key) }
    }

    private mutating func noteUnusableNext(_ value: JSON, named key: String) {
        unknownSign = unknownSign ?? key
        // A last page may have `"next": {"href": null}`.
        let isSet = value.kind != .object || value.members.contains { !$0.value.isEmpty }
        if isSet { unusableNext = unusableNext ?? key }
    }

    private mutating func read(_ value: JSON, named name: String, as meaning: PagingConventions.Meaning) {
        // Bounded, so that no sum with it can overflow.
        let number = value.int.flatMap { (0..<1 << 53).contains($0) ? $0 : nil }
        switch meaning {
        case .next(let parameters):
            readNext(value, parameters: parameters)
            if !pointsOnward, value.text != nil, parameters.isEmpty { noteUnusableNext(value, named: name) }
        case .otherLink: usesLinks = true
        case .hasMore: hasMore = hasMore ?? value.bool ?? (number == 0 || number == 1 ? number == 1 : nil)
        case .moreIfPresent: hasMore = hasMore ?? (value.isEmpty ? nil : true)
        case .possibleCursor:
            possibleCursor = possibleCursor ?? (value.kind == .string || number ?? 0 > 0 ? value.text : nil)
        case .isLast: hasMore = hasMore ?? value.bool.map(!)
        case .total: total = total ?? number
        case .count: count = count ?? number
        case .pageCount: pageCount = pageCount ?? number
        case .pageSize: pageSize = pageSize ?? number
        case .pageNumber(let parameter, let first):
            guard let number, numbering == nil else { return }
            numbering = (.page(parameter ?? name, first: first ?? min(number, 1)), number)
        case .offset(let parameter, let first):
            if let number {
                numbering = numbering ?? (.offset(parameter ?? name, first: first), number)
            } else if name == "offset", value.kind == .string {
                // Airtable calls its cursor an offset.
                readNext(value, parameters: [name])
            }
        }
    }

    private mutating func readNext(_ value: JSON, parameters: [String]) {
        usesLinks = true
        guard value.kind != .boolean else { return hasMore = hasMore ?? value.bool }
        guard let text = value.text else { return }
        let mayBePageNumber = parameters.isEmpty || parameters.contains("page")
        let isAddress = text.contains("://") || (mayBePageNumber && (text.hasPrefix("/") || text.contains("?")))
        if isAddress {
            link = link ?? URL(reference: text, relativeTo: address)
        } else if mayBePageNumber, let number = Int(text), (0..<Pager.largestPageNumber).contains(number) {
            nextPageNumber = nextPageNumber ?? number
        } else if !parameters.isEmpty {
            cursor = cursor ?? (text, parameters)
        }
    }
}
