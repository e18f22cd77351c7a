/// Rows that come page by page, as the next stage asks for them. There is always at least one page.
///
/// ```swift
/// let adults = people.map { page in page.reshaped(page.rows.filter(isAdult), by: "where") }
/// while let page = try await adults.next() { … }
/// ```
package final class RowStream {
    private let source: any PageSource
    private var hasEnded: Bool = false

    package init(_ source: any PageSource) { self.source = source }

    /// A stream whose pages `next` makes, until one of them is the last.
    ///
    /// - Parameter upstream: The stream that `next` reads, if any. It is stopped when this one is.
    package convenience init(after upstream: RowStream? = nil, next: @escaping () async throws -> Results) {
        self.init(Generated(upstream: upstream, makePage: next))
    }

    /// Rows that are all there already.
    package convenience init(_ results: Results) {
        var page = results
        page.isLast = true
        page.isLive = false
        self.init { page }
    }

    /// The next page; `nil` after the last, or after a failure.
    package func next() async throws -> Results? {
        guard !hasEnded else { return nil }
        hasEnded = true
        let page = try await source.nextPage()
        hasEnded = page.isLast
        return page
    }

    /// Says that the reader may stop early: after `count` rows, or at a point that it cannot tell yet.
    package func expectToStop(after count: Int?) { source.expectToStop(after: count) }

    /// Says that the reader wants no more. A stage with an effect still takes in all its rows before this returns.
    package func stop() async throws {
        guard !hasEnded else { return }
        defer { hasEnded = true }
        try await source.stop()
    }

    /// Every page, joined.
    package func collect() async throws -> Results {
        var all: Results?
        while let page = try await next() { all.append(page) }
        return all ?? Results([])
    }

    /// Shows every page to `visit`, keeps none, and returns the last without its rows.
    ///
    /// If no row has had one of `paths` by then, it throws.
    @discardableResult
    package func scan(needing paths: [NamedPath] = [], _ visit: (Results) throws -> Void = { _ in }) async throws
        -> Results
    {
        var last = Results([])
        while let page = try await next() {
            try Task.checkCancellation()
            for path in paths { try path.look(at: page) }
            try visit(page)
            last = page
            last.rows = []
        }
        return last
    }

    /// The pages, each as `transform` leaves it.
    ///
    /// Nothing is passed on until some row has had each of `paths`, so a misspelt one is a mistake before any output.
    package func map(needing paths: [NamedPath] = [], _ transform: @escaping (Results) throws -> Results) -> RowStream {
        RowStream(Mapped(upstream: self, paths: paths, hasEffect: false, transform: transform))
    }

    /// The same pages, all of which `effect` gets to see, even if the reader stops early.
    package func passingThrough(_ effect: @escaping (Results) throws -> Void) -> RowStream {
        let source = Mapped(upstream: self, paths: [], hasEffect: true) { page in
            try effect(page)
            return page
        }
        return RowStream(source)
    }
}

/// What makes the pages of a ``RowStream``, which explains each method.
package protocol PageSource {
    func nextPage() async throws -> Results
    func expectToStop(after count: Int?)
    func stop() async throws
}

extension PageSource {
    package func expectToStop(after count: Int?) {}
    package func stop() async throws {}
}

private struct Generated: PageSource {
    let upstream: RowStream?
    let makePage: () async throws -> Results

    func stop() async throws { try await upstream?.stop() }

    func nextPage() async throws -> Results {
        try Task.checkCancellation()
        return try await makePage()
    }
}

private struct Mapped: PageSource {
    let upstream: RowStream
    let paths: [NamedPath]
    let hasEffect: Bool
    let transform: (Results) throws -> Results

    func nextPage() async throws -> Results {
        var held: Results?
        while let page = try await upstream.next() {
            for path in paths { try path.look(at: page) }
            held.append(try transform(page))
            if paths.allSatisfy(\.isKnown) { break }
        }
        return held ?? Results([])
    }

    func expectToStop(after count: Int?) {
        if !hasEffect { upstream.expectToStop(after: nil) }
    }

    func stop() async throws {
        guard hasEffect else { return try await upstream.stop() }
        try await upstream.scan { _ = try transform($0) }
    }
}
