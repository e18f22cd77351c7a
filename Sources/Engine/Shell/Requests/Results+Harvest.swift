import ModuleKit

extension Results {
    init(_ harvest: Harvest, after earlier: Results?) {
        self = earlier ?? Results([], of: harvest.pager.inquiry.route.command)
        let fetched = rows.count + harvest.count
        rows += harvest.rows
        isRecord = harvest.isRecord && earlier == nil
        sequel = harvest.pager.hasMore ? .pages(harvest.pager) : .none
        shortfall =
            harvest.pager.hasMore || harvest.pager.isCapped
            ? Shortfall(fetched: fetched, total: harvest.pager.total, isCapped: !harvest.pager.hasMore) : nil
        source = Source(bytes: harvest.bytes + (earlier?.source?.bytes ?? 0))
    }

    init(_ rows: [any Model], of command: Command) {
        self.init(rows, columns: command.columns)
        declaredPaths = command.fields
    }
}
