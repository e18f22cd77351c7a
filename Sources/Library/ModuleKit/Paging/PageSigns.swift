import Endpoints
import Essentials
import JSON
import Text

/// What one answer says about the pages of its list, read by the ``PagingConventions``.
struct PageSigns {
    /// A value that leads to the next page, and the parameters that may take it, the likeliest first.
    struct Cursor {
        let value: JSON
        let parameters: [String]
        /// The header that it came in, and may go back in.
        var header: String?
    }

    private(set) var link: URL?
    private(set) var cursor: Cursor?
    /// One that may be there on the last page too, or only sounds like a cursor.
    private(set) var possibleCursor: Cursor?
    /// Parameters to send back all together, as MediaWiki gives them.
    private(set) var continuation: [String: String]?
    private(set) var nextPageNumber: Int?
    /// Whether it has a place for links or cursors, so that the lack of a next one means the end.
    private(set) var usesLinks: Bool = false
    private(set) var hasMore: Bool?
    /// The parameter that goes with the flag's name.
    private(set) var offsetParameter: String?
    private(set) var total: Int?
    /// The total that a header gives, which some servers get right where their body counts only the page.
    private(set) var totalInHeader: Int?
    /// A figure that may be the total, or only the size of the page.
    private(set) var count: Int?
    private(set) var pageCount: Int?
    private(set) var pageSize: Int?
    /// How this page was numbered, and its number or offset.
    private(set) var numbering: (style: Paging.Style, value: Int)?
    /// A field that sounds like the way to a next page, but follows no known convention.
    private(set) var unknownSign: String?
    /// FHIR gives a page an `id` too, but calls it a set of results.
    private(set) var isCalledResults: Bool = false

    private let address: URL?
    private let sent: Query
    private var header: String?

    /// `holders` are the objects on the way from the whole body to the rows.
    init(_ response: Response, holders: [JSON], sent: Query = [:]) {
        address = response.url
        self.sent = sent
        readHeaders(of: response)
        for holder in holders.reversed() { readFields(of: holder, under: "", depth: 0) }
        if saysMore || usesLinks { possibleCursor = hasMore == true && cursor == nil ? possibleCursor : nil }
    }

    /// Whether the answer says outright that it is a page.
    var isCertain: Bool { usesLinks || hasMore != nil || pageCount != nil || continuation != nil }

    /// Whether it has a flag, a link, a number or a cursor for a next page.
    var saysMore: Bool { hasMore ?? (link != nil || nextPageNumber != nil || cursor != nil || continuation != nil) }

    /// For a cursor whose place the user has named.
    mutating func takeOnly(cursor value: JSON) {
        (link, nextPageNumber, continuation, possibleCursor, usesLinks) = (nil, nil, nil, nil, true)
        cursor = value.isEmpty || value.kind == .boolean ? nil : Cursor(value: value, parameters: [])
    }

    private mutating func readHeaders(of response: Response) {
        if response.headers["Link"] != nil {
            link = response.link("next")
            usesLinks = link != nil || PagingConventions.otherRelations.contains { response.linkElement($0) != nil }
            // Sentry always links to a next page, and says beside the link whether that has rows.
            hasMore = response.linkElement("next")?.parameters["results"].flatMap { Bool($0) }
        }
        for (name, meaning) in PagingConventions.headers {
            header = name
            if let value = response.headers[name] { read(JSON(value), named: name, as: meaning) }
        }
        header = nil
        // PostgREST and its like: `0-24/137`, or `0-24/*`.
        if let range = response.headers["Content-Range"], !range.hasPrefix("bytes") {
            read(JSON(range.split(separator: "/").last.map(String.init)), named: "", as: .total)
            read(
                JSON(
                    Int(range.drop { !$0.isNumber }.prefix { $0.isNumber }).flatMap { range.contains("-") ? $0 : nil }
                        ?? -1), named: "offset", as: .offset())
        }
        totalInHeader = total
    }

    private mutating func readFields(of object: JSON, under parent: String, depth: Int) {
        // Confluence's next link is relative to the base beside it.
        if let base = object["base"].text, let next = object["next"].text, next.hasPrefix("/") {
            link = link ?? URL(web: base + next)
        }
        if object["type"].text == "searchset" { isCalledResults = true }
        for (key, value) in object.members {
            let name = key.lettersAndDigits
            switch value.kind {
            case .object where name == "total" && value.member("relation") != nil:
                // Elasticsearch's. Any other such object is more likely an amount of money.
                read(value["value"], named: key, as: .total)
            case .array where PagingConventions.linkNames.contains(name),
                .object where name != "links" && PagingConventions.linkNames.contains(name):
                readLinks(value.kind == .array ? value.elements : [value])
            case .object where name == "continue" && !value.isEmpty:
                continuation = Dictionary(value.members.map { ($0, $1.scalar ?? "") }) { _, last in last }
            case .object
            where depth < 3 && (PagingConventions.containers.contains(name) || PagingConventions.describesPages(value)):
                readFields(of: value, under: name, depth: depth + 1)
                // A last page may have `"next": {"href": null}`.
                if name.hasPrefix("next"), !saysMore, value.members.contains(where: { !$0.value.isEmpty }) {
                    readField(value, named: key, normalized: name, under: parent)
                }
            default:
                readField(value, named: key, normalized: name, under: parent)
            }
        }
    }

    /// Links that each name their relation, as in FHIR and Atom.
    private mutating func readLinks(_ links: [JSON]) {
        guard let next = links.first(where: { $0["rel"].text ?? $0["relation"].text ?? $0["@rel"].text == "next" })
        else { return }
        readNext(next.member("href") ?? next.member("@href") ?? next["url"], named: "next", parameters: ["page"])
    }

    private mutating func readField(_ value: JSON, named key: String, normalized name: String, under parent: String) {
        // A list of objects is more likely rows.
        guard value.kind != .array || value[0].scalar != nil else { return }
        // A cursor within the link to another page leads there, not onward.
        let leadsElsewhere = PagingConventions.otherRelations.contains(parent)
        // An element of XML that has attributes keeps its text apart.
        let content = value.member("#text") ?? value
        if let meaning = PagingConventions.meaning(of: name, under: parent)
            ?? (leadsElsewhere ? nil : PagingConventions.fields[name])
        {
            read(content, named: key, as: meaning)
        } else if !leadsElsewhere, PagingConventions.hintsAtMore(name), !content.isEmpty, content.bool != false,
            content.int != 0, !isEcho(content)
        {
            unknownSign = unknownSign ?? key
            read(content, named: key, as: .possibleCursor(parameters: PagingConventions.parameters(hintedBy: key)))
        }
    }

    private func isEcho(_ value: JSON) -> Bool { sent.items.contains { $0.value == value.scalar } }

    private mutating func read(_ value: JSON, named name: String, as meaning: PagingConventions.Meaning) {
        // Bounded, so that no sum with it can overflow.
        let number = value.int.flatMap { (0..<1 << 53).contains($0) ? $0 : nil }
        let flag = value.bool ?? (number == 0 || number == 1 ? number == 1 : nil)
        switch meaning {
        case .next(let parameters): readNext(value, named: name, parameters: parameters)
        case .possibleCursor(let parameters):
            guard possibleCursor == nil, value.text != nil, value.kind == .string || number ?? 0 > 0, !isEcho(value)
            else { return }
            possibleCursor = Cursor(value: value, parameters: parameters)
        case .otherLink: usesLinks = true
        case .hasMore(let parameter): (hasMore, offsetParameter) = (hasMore ?? flag, offsetParameter ?? parameter)
        case .isCutShort: if value.bool == true { hasMore = true }
        case .isLast: hasMore = hasMore ?? value.bool.map(!)
        case .total: total = total ?? number
        case .count: count = count ?? number
        case .pageCount: pageCount = pageCount ?? number
        case .pageSize: pageSize = pageSize ?? number.map { min($0, Pager.largestPageSize) }
        case .pageNumber(let parameter, let first):
            guard let number, number < Pager.largestPageNumber, numbering == nil else { return }
            numbering = (.page(parameter ?? name, first: first ?? min(number, 1)), number)
        case .offset(let parameter, let first):
            if let number {
                numbering =
                    numbering ?? (
                        .offset(parameter ?? name, first: number == 1 && sent[name] == nil ? 1 : first), number
                    )
            } else if name == "offset", value.kind == .string {
                // Airtable calls its cursor an offset.
                readNext(value, named: name, parameters: [name])
            }
        }
    }

    private mutating func readNext(_ value: JSON, named name: String, parameters: [String]) {
        usesLinks = true
        guard value.kind != .boolean else { return hasMore = hasMore ?? value.bool }
        guard !value.isEmpty, value.kind != .object || value.members.contains(where: { !$0.value.isEmpty }) else {
            return
        }
        let text = value.scalar ?? ""
        let mayBePageNumber = parameters.contains("page")
        if text.contains("://") || (mayBePageNumber && (text.hasPrefix("/") || text.contains("?"))) {
            link = link ?? URL(reference: text, relativeTo: address)
            return
        }
        if mayBePageNumber, let number = Int(text), (0..<Pager.largestPageNumber).contains(number),
            parameters.count < 2 || parameters.first == "page" || number < 3 || sent["page"] != nil
        {
            nextPageNumber = nextPageNumber ?? number
            return
        }
        // A name in camel case is the less likely beside a field that is not, and the reverse.
        let isCamel = { (name: String) in name.contains(where: \.isUppercase) }
        let differs = { (parameter: String) in isCamel(name) ? parameter.contains("_") : isCamel(parameter) }
        cursor =
            cursor
            ?? Cursor(
                value: value, parameters: parameters.filter { !differs($0) } + parameters.filter(differs),
                header: header)
    }
}
