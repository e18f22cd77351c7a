import JSON
import Text

/// The names under which servers tell of their pages. To teach apish another convention, add it here.
///
/// Names are compared by their letters and digits alone, in lower case, so `has_more` also stands for `hasMore`.
enum PagingConventions {
    enum Meaning {
        /// An address, a cursor, a page's number or a flag, as its value shows. A cursor goes into one of these.
        case next(parameters: [String])
        /// It shows only that the list is paged by links.
        case otherLink
        /// The name may tell which offset the API takes.
        case hasMore(offset: String? = nil)
        /// There is more if it is true, and it says nothing if it is false.
        case isCutShort
        /// A cursor, unless it only repeats the one that was sent, or the answer has a better sign.
        case possibleCursor(parameters: [String])
        case isLast
        case total
        /// The total on some servers, and the size of this page on others.
        case count
        case pageCount
        case pageSize
        /// With no `first`, pages count from 1, unless one is numbered 0.
        case pageNumber(parameter: String? = nil, first: Int? = nil)
        /// With no `parameter`, it is asked for under its own name.
        case offset(parameter: String? = nil, first: Int = 0)

        var leadsOnward: Bool { if case .next = self { true } else { false } }
    }

    static let headers: [(name: String, meaning: Meaning)] = [
        ("X-Total-Count", .total), ("X-Total", .total), ("X-WP-Total", .total), ("Total-Count", .total),
        ("X-Pagination-Total-Count", .total), ("Total-Records", .total), ("Total-Objects", .total),
        ("Next-Page", .next(parameters: ["page"])), ("X-HasMore", .hasMore()), ("X-Has-More", .hasMore()),
        ("X-Next-Page", .next(parameters: ["page"])),
        ("X-Total-Pages", .pageCount), ("X-WP-TotalPages", .pageCount), ("X-Page", .pageNumber(parameter: "page")),
        ("X-MS-Continuation", .next(parameters: [])), ("X-Next-Cursor", .next(parameters: ["cursor", "after"])),
        ("Next-Cursor", .next(parameters: ["cursor", "after"])),
        ("X-Next-Page-Token", .next(parameters: ["page_token", "pageToken"])),
        ("X-Next-Token", .next(parameters: ["next_token", "nextToken"])),
        ("X-Continuation-Token", .next(parameters: ["continuationToken", "continuation_token"])),
        ("X-MS-ContinuationToken", .next(parameters: ["continuationToken"])),
        ("X-Cursor", .possibleCursor(parameters: ["cursor"])),
    ]

    static let fields: [String: Meaning] = byName([
        // Django REST framework, JSON:API, HAL, OData, Laravel, Twilio, Salesforce, Hydra, Asana.
        (
            "next next.href next.url next.link next.uri next_url next_link next_href after_url next_page_url "
                + "next_page_uri @odata.nextLink __next nextRecordsUrl hydra:next next_page.uri",
            .next(parameters: ["cursor", "next", "page", "after", "offset", "start"])
        ),
        ("next_page next_page.page next.page", .next(parameters: ["page", "cursor", "next_page"])),
        ("previous prev prev.href previous.href first.href last.href prev_page_url previous_page", .otherLink),
        // Slack, Notion, Google, Amazon, X, Kubernetes, Relay, Reddit, HubSpot, Intercom.
        (
            "next_cursor cursor.next after_cursor",
            .next(parameters: ["cursor", "start_cursor", "next_cursor", "after"])
        ),
        ("next_page_token", .next(parameters: ["pageToken", "page_token", "nextPageToken", "next_page_token"])),
        ("next_token", .next(parameters: ["next_token", "nextToken", "NextToken", "pagination_token"])),
        (
            "continuation_token next_continuation_token",
            .next(parameters: ["continuation-token", "continuationToken", "continuation_token", "ContinuationToken"])
        ),
        ("scroll_id", .next(parameters: ["scroll_id"])), ("resumption_token", .next(parameters: ["resumptionToken"])),
        ("next_marker", .next(parameters: ["marker", "Marker"])), ("continue", .next(parameters: ["continue"])),
        ("end_cursor after next.after", .next(parameters: ["after", "cursor"])),
        ("next_offset", .next(parameters: ["offset"])), ("next.starting_after", .next(parameters: ["starting_after"])),
        // Bluesky, Twitch; CouchDB; DynamoDB.
        ("cursor", .possibleCursor(parameters: ["cursor", "after"])),
        ("bookmark", .possibleCursor(parameters: ["bookmark"])),
        ("LastEvaluatedKey", .next(parameters: ["ExclusiveStartKey"])),
        // Stripe, Relay, PagerDuty, Amazon, Zoho, Pipedrive; ArcGIS; Datasette; Spring, Jira, Bitbucket, Zendesk.
        (
            "has_more has_next has_next_page more is_truncated has_more_pages has_more_page more_items_in_collection more_records",
            .hasMore()
        ),
        ("exceededTransferLimit", .hasMore(offset: "resultOffset")), ("truncated", .isCutShort),
        ("last is_last is_last_page end_of_stream", .isLast),
        // OData, SCIM and Spring among many others.
        (
            "total total_count total_items total_results total_elements total_entries total_records total_size "
                + "total_hits total_rows filtered_table_rows_count @odata.count __count nbHits numFound hydra:totalItems opensearch:totalResults",
            .total
        ),
        ("count", .count), ("pages total_pages page_count last_page nbPages", .pageCount),
        ("per_page page_size size limit max_results items_per_page hits_per_page", .pageSize),
        ("page page_number", .pageNumber()), ("current_page", .pageNumber(parameter: "page")),
        ("number", .pageNumber(parameter: "page", first: 0)),
        ("offset skip start start_at", .offset()), ("start_index", .offset(first: 1)),
    ])

    /// Objects that are searched for ``fields``, wherever they stand beside the rows or above them.
    static let containers: Set<String> = .init(
        names(
            "meta metadata response_metadata pagination paging page page_info info links cursor cursors next prev previous "
                + "first last next_page pages hydra:view view additional_data properties"))

    /// Links that show a list to be paged, but do not lead to its next page.
    static let otherRelations: [String] = ["prev", "previous", "first", "last"]

    /// Where rows usually are, the likeliest first.
    static let rowNames: [String] = names(
        "data results items value values records rows entries edges nodes Resources content Contents hits docs hydra:member member features entry item"
    )

    /// Lists that tell what the rows hold, and so are the rows only where there is no other.
    private static let headingNames: [String] = ["columns", "fields", "headers"]

    /// Lists of links that each name their relation.
    static let linkNames: Set<String> = ["links", "link", "atomlink"]

    /// Lists that stand beside rows.
    static let listsBesideRows: Set<String> = .init(
        names("errors warnings links link included includes schemas sort facets"))

    /// With `has_more` and no cursor, these take the `id` of the last row.
    static let lastRowParameters: [String] = ["starting_after", "after", "after_id"]
    /// The usual parameters that count pages or rows.
    static let numberings: [Paging.Style] =
        ["page", "page_number", "pageNumber", "page[number]"].map { .page($0, first: 1) }
        + ["offset", "start", "skip", "$skip", "$offset", "startAt", "resultOffset", "page[offset]"].map {
            .offset($0, first: 0)
        } + [.offset("startIndex", first: 1)]
    /// Those that are tried when nothing points to one.
    static let guessedNumberings: [Paging.Style] =
        [.page("page", first: 1)]
        + ["offset", "start", "skip", "from", "$skip", "startAt"].map { .offset($0, first: 0) } + [
            .offset("startIndex", first: 1)
        ]
    /// The usual parameters that take a cursor.
    static let cursorParameters: [String] =
        fields.values.flatMap { meaning in
            switch meaning {
            case .next(let parameters), .possibleCursor(let parameters): parameters
            default: [String]()
            }
        }.distinct() + lastRowParameters
    static let sizeParameters: [String] = ["limit", "per_page", "page_size", "pageSize", "size", "count", "$top"]

    /// The sizes that pages usually have.
    static let usualSizes: Set<Int> = [10, 15, 20, 25, 30, 40, 50, 100, 200, 250, 500, 1000]

    /// The lower, the likelier that a list of this name is the rows.
    static func rank(ofList name: String) -> Int {
        rowNames.firstIndex(of: name) ?? (headingNames.contains(name) ? .max : rowNames.count)
    }

    /// What a field means together with the name of its object, as in `next.href`.
    static func meaning(of name: String, under parent: String) -> Meaning? {
        // Spring's `page.number` is no `page_number`.
        parent.isEmpty || name == "number" ? nil : fields[parent + name]
    }

    /// The parameters that may take an unknown field such as `nextBatch`: its own name, and that without `next`.
    static func parameters(hintedBy key: String) -> [String] {
        let rest = key.lowercased().hasPrefix("next") ? key.dropFirst(4).drop { !$0.isLetter } : ""
        return ([rest.prefix(1).lowercased() + rest.dropFirst(), key, "cursor"]).filter { !$0.isEmpty }
    }

    /// Whether an object under any other name tells of pages: it says both where this one is, and how far they go.
    static func describesPages(_ object: JSON) -> Bool {
        var (hasPlace, hasExtent) = (false, false)
        for (key, value) in object.members {
            let name = key.lettersAndDigits
            // What has an id or a list is a row, or holds the rows.
            guard name != "id", value.kind != .array else { return false }
            if name == "pagination" || name == "paging" { return true }
            switch fields[name] {
            case .pageNumber?, .offset?: hasPlace = true
            case .total?, .pageCount?, .hasMore?, .isLast?: hasExtent = true
            default: continue
            }
        }
        return hasPlace && hasExtent
    }

    /// Whether an unknown field, named by its letters and digits, sounds like the way to a next page.
    static func hintsAtMore(_ name: String) -> Bool {
        guard name.hasPrefix("next") || ["cursor", "continuation", "marker"].contains(where: { name.hasSuffix($0) })
        else { return false }
        let leadsBack = ["prev", "start", "before"].contains(where: name.hasPrefix)
        return !leadsBack && !name.hasSuffix("date")
    }

    /// The names that stand between the spaces of a list, each as its letters and digits.
    private static func names(_ list: String) -> [String] {
        list.utf8.split(separator: UInt8(ascii: " ")).map { String(Substring($0)).lettersAndDigits }
    }

    private static func byName(_ table: [(names: String, meaning: Meaning)]) -> [String: Meaning] {
        table.reduce(into: [:]) { meanings, row in
            for name in names(row.names) { meanings[name] = row.meaning }
        }
    }
}
