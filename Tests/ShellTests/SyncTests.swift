import Foundation
import JSON
import Support
import Synchronization
import Testing

@Suite struct SyncTests {
    /// Made-up tickets, three a page by a cursor, with a `since` that leaves out what equals it.
    private final class Tracker: Sendable {
        struct State {
            var rows: [Int: (title: Int, changed: Int)] = [:]
            /// Requests before the next one fails, or its process is killed.
            var fuse: Int = .max
            var pidFile: String?
        }

        let state = Mutex(State())

        func answer(_ request: LoopbackServer.Received) -> LoopbackServer.Reply {
            state.withLock { state in
                state.fuse -= 1
                if state.fuse < 0 {
                    if let pid = state.pidFile.flatMap({ try? String(contentsOfFile: $0, encoding: .utf8) }).flatMap({
                        Int32($0.dropLast())
                    }) {
                        kill(pid, SIGKILL)
                    }
                    return .json("{}", status: 500)
                }
                let (after, since) = (
                    request.query["after"].flatMap { Int($0) } ?? -1, request.query["since"].flatMap { Int($0) } ?? -1
                )
                let rest = state.rows.filter { $0.key > after && $0.value.changed > since }.sorted { $0.key < $1.key }
                let items = rest.prefix(3).map {
                    ["id": JSON($0.key), "title": JSON($0.value.title), "changed": JSON($0.value.changed)] as JSON
                }
                return .json(
                    (["items": JSON(array: items), "next": rest.count > 3 ? JSON("\(rest[2].key)") : .null] as JSON)
                        .description)
            }
        }
    }

    private let tracker = Tracker()
    private let world: World
    private let since = "sync lib c since=$since --into ~/a.db --key id --changed changed | fields id _change"

    init() throws {
        world = World { [tracker] in tracker.answer($0) }
        try world.install(
            command:
                "get: /x\nrows: items\nparameters: {since: {}}\npaging: {style: cursor, parameter: after, next: next}")
    }

    @Test(arguments: 0..<2) func aQuietRunEndsEqualToTheServerAndEveryChangeWasTold(seed: Int) async throws {
        var random = SeededGenerator(seed: seed)
        var told: [Int: Int] = [:]
        try world.home.write(
            "job.txt", "sync lib c --into a.db --key id --prune | fields id title _change -o tsv --no-header")
        for round in 0..<12 {
            let changes = (0..<(round < 10 ? 5 : 0)).map { _ in (random.number(0..<14), random.number(0..<4) == 0) }
            let fuse = round < 10 ? random.number(0..<6) : .max
            tracker.state.withLock { state in
                for (id, isDeleted) in changes { state.rows[id] = isDeleted ? nil : (round, 0) }
                (state.fuse, state.pidFile) = (fuse, world.home.path + "/pid")
            }
            let run = try await world.shell("sh -c 'echo $$ > pid; exec apish -f job.txt'")
            for cells in run.out.split(separator: "\n").map({ $0.split(separator: "\t") }) where run.status == 0 {
                told[Int(cells[0])!] = cells[2] == "removed" ? nil : Int(cells[1])
            }
        }
        let wanted = tracker.state.withLock { $0.rows.mapValues(\.title) }
        #expect(told == wanted && !wanted.isEmpty)
        #expect(
            await world.cells("load ~/a.db | sort id | fields id title").lines
                == wanted.sorted(by: <).map { "\($0)\t\($1)" })
    }

    @Test func aMarkOfZeroIsAMark() async {
        tracker.state.withLock { $0.rows = [1: (0, 0)] }
        #expect(await world.cells(since + "\n" + since).lines == ["1\tadded"])
        #expect(world.requests.map { $0.query["since"] } == [nil, "0"])
    }

    @Test func aRowThatTiesWithTheRunsStartIsNotLost() async {
        let now = Int(FakeClock.start.timeIntervalSince1970)
        tracker.state.withLock { $0.rows = [1: (0, now - 9), 2: (0, now)] }
        _ = await world.cells(since)
        tracker.state.withLock { $0.rows[1] = (1, now) }
        #expect(await world.cells(since).lines == ["1\tchanged"])
    }

    @Test func theMarkMovesOnlyOnceARunIsWhole() async {
        tracker.state.withLock { ($0.rows, $0.fuse) = ([1: (0, 9), 2: (0, 1), 3: (0, 1), 4: (0, 2)], 1) }
        #expect(await world.cells(since).status == 5)
        tracker.state.withLock { $0.fuse = .max }
        #expect(await world.cells(since).lines == (1...4).map { "\($0)\tadded" })
        #expect(world.requests.last?.target == "/api/x?after=3")
    }

    @Test func aRunThatMissedRowsDoesNotMoveSince() async {
        let world = World {
            .json(
                $0.query["page"] ?? "1" == "1"
                    ? #"{"total":5,"page":1,"items":[{"id":1,"at":9}]}"# : #"{"total":5,"items":[]}"#)
        }
        let line = "sync get \(world.server.url) rows=items since=$since --into ~/a.db --key id --changed at --partial"
        for _ in 1...2 { #expect(await world.script(line).status == 0) }
        #expect(world.requests.allSatisfy { $0.query["since"] == nil })
    }
}
