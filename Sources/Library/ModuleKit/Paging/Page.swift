import JSON

/// The rows of one response.
public struct Page<Row: Sendable>: Sendable {
    /// The rows, in the server's order.
    public var rows: [Row]
    /// How many rows the query has on all its pages, if the API says.
    public var total: Int?
    /// The address or the cursor of the next page, where the API pages by one.
    public var next: String?
    /// Something that the user should be told about this answer.
    public var note: String?
    /// Whether the response was one record, not a list.
    public private(set) var isRecord: Bool = false

    /// The whole body, where the rows do not point into it.
    package var envelope: JSON?
    /// Whether nobody has said how this answer pages, so that its rows and its paging may be looked for.
    package var isUndescribed: Bool = false
    /// Whether it is declared that whatever it says of further pages is false.
    package var ignoresSigns: Bool = false
    /// What a declared flag says on whether there is another page.
    package var hasMore: Bool?
    /// The way to the next page, from a reader that knows it.
    package var nextCursor: PageCursor?
    /// The header of a table, which is known even where no row follows it.
    package var header: [String]?
    /// What parted the cells, if the rows are a sheet's.
    package var separator: UInt8?
    /// What was passed over or renamed in reading it.
    package var remarks: [String] = []
    /// What the API reported as wrong beside these rows.
    package var errors: [String] = []

    /// Makes a page of a list.
    public init(_ rows: [Row], total: Int? = nil, next: String? = nil, note: String? = nil) {
        self.rows = rows
        self.total = total
        self.next = next
        self.note = note
    }

    /// Makes the page of a command that returns one record.
    public init(record: Row) {
        self.init([record])
        isRecord = true
    }

    /// The same page with each row transformed.
    @inline(__always)
    public func map<Other>(_ transform: (Row) -> Other) -> Page<Other> {
        // A loop, since `Array.map` is slow for a type of row that is known only at run time.
        var others: [Other] = []
        others.reserveCapacity(rows.count)
        for position in 0..<rows.count { others.append(transform(rows[position])) }
        var page = Page<Other>(others, total: total, next: next, note: note)
        page.isRecord = isRecord
        page.envelope = envelope
        page.isUndescribed = isUndescribed
        page.hasMore = hasMore
        page.ignoresSigns = ignoresSigns
        page.nextCursor = nextCursor
        page.header = header
        page.separator = separator
        page.remarks = remarks
        page.errors = errors
        return page
    }

    /// Turns what was read as one record into the list that was found in it.
    mutating func replaceRecord(with list: [Row]) {
        rows = list
        isRecord = false
        note = nil
    }
}
