import Essentials
import ModuleKit
import Platform

/// One account's record on disk: a header of fixed length, and then the time of each request.
///
/// A request costs a few small reads and one small write, however many came before it. Nothing is ever emptied to be
/// written again, so a full disk loses no more than the newest times, which then count only in this process.
///
/// Version 1 was JSON, in a file of the same name plus `.json`. It is read once, to start this one, and left in place.
///
/// ``QuotaStore`` lets only one thread at a time use it.
final class QuotaLog: @unchecked Sendable {
    /// What an API has said about its limits.
    struct Header: Equatable {
        /// The longest span that any process has counted over, so that none forgets what another needs.
        var memory: TimeInterval = 0
        var quietUntil: Date?
        var allowance: Allowance?
    }

    /// The file's first bytes. `Double`s in the machine's byte order follow: the header's five (memory, quiet until,
    /// limit, remaining, reset), with NaN for none, and then each request's time in seconds since 1970.
    private static let mark: [UInt8] = Array("apish-pace 2\n\0\0\0".utf8)
    private static let headerSize: Int = mark.count + 5 * 8

    var header: Header = .init()
    private let file: File
    /// `nil` where the folder cannot be written, as in some cron jobs.
    private var shared: SharedFile?
    private var storedCount: Int = 0
    private var unstored: [TimeInterval] = []

    init(file: File) { self.file = file }

    var isStored: Bool { shared != nil && unstored.isEmpty }
    var count: Int { storedCount + unstored.count }

    /// The time of a request. They are in order, the oldest first.
    subscript(position: Int) -> TimeInterval {
        guard position < storedCount else { return unstored[position - storedCount] }
        return values(at: Self.headerSize + position * 8, count: 1).first ?? 0
    }

    /// Runs `body` while no other process can.
    func whileLocked<Result>(_ body: () -> Result) -> Result {
        guard let size = lock() else { return body() }
        defer { shared?.unlock() }
        storedCount = max(size - Self.headerSize, 0) / 8
        let hasHeader = size >= Self.headerSize && readHeader()
        if !hasHeader { start() }
        let before = header
        let result = body()
        if header != before { writeHeader() }
        return result
    }

    func append(_ time: TimeInterval) {
        guard unstored.isEmpty, write([time], at: Self.headerSize + storedCount * 8) else {
            return unstored.append(time)
        }
        storedCount += 1
    }

    /// Keeps only the times at these positions.
    func keep(_ positions: Range<Int>) {
        let stored = positions.clamped(to: 0..<storedCount)
        unstored = Array(
            unstored.prefix(max(positions.upperBound - storedCount, 0)).dropFirst(
                max(positions.lowerBound - storedCount, 0)))
        guard write(values(at: Self.headerSize + stored.lowerBound * 8, count: stored.count), at: Self.headerSize)
        else { return }
        storedCount = stored.count
        shared?.truncate(to: Self.headerSize + storedCount * 8)
    }

    /// Returns the file's size. The file is opened again if someone has deleted it.
    private func lock() -> Int? {
        if let size = shared?.lock() { return size }
        shared = try? SharedFile(file)
        storedCount = 0
        return shared?.lock()
    }

    /// Begins a new file, with what the JSON file of release 1.0 knew.
    private func start() {
        struct Version1: Decodable {
            let sent: [TimeInterval]
            let memory: TimeInterval
            let allowance: Allowance?
            let quietUntil: Date?
        }
        let old = (try? File(file.path + ".json").data()).flatMap { try? JSONDecoder().decode(Version1.self, from: $0) }
        if let old { header = Header(memory: old.memory, quietUntil: old.quietUntil, allowance: old.allowance) }
        shared?.truncate(to: 0)
        storedCount = 0
        writeHeader()
        for time in old?.sent ?? [] where unstored.isEmpty { append(time) }
    }

    private func readHeader() -> Bool {
        guard let bytes = shared?.read(Self.headerSize, at: 0), bytes.count == Self.headerSize,
            bytes.starts(with: Self.mark)
        else {
            return false
        }
        let fields = Self.doubles(in: bytes.dropFirst(Self.mark.count)).map { $0.isFinite ? $0 : nil }
        let (limit, remaining) = (fields[2].flatMap { Int(exactly: $0) }, fields[3].flatMap { Int(exactly: $0) })
        header = Header(
            memory: fields[0] ?? 0, quietUntil: fields[1].map(Date.init(timeIntervalSince1970:)),
            allowance: fields[4].map {
                Allowance(limit: limit, remaining: remaining ?? 0, reset: Date(timeIntervalSince1970: $0))
            })
        return true
    }

    private func writeHeader() {
        let allowance = header.allowance
        let fields: [Double?] = [
            header.memory, header.quietUntil?.timeIntervalSince1970, allowance?.limit.map { Double($0) },
            allowance.map { Double($0.remaining) }, allowance?.reset.timeIntervalSince1970,
        ]
        _ = shared?.write(Self.mark + fields.map { $0 ?? .nan }.withUnsafeBytes(Array.init), at: 0)
    }

    private func values(at offset: Int, count: Int) -> [Double] {
        Self.doubles(in: shared?.read(count * 8, at: offset)[...] ?? [])
    }

    private func write(_ values: [Double], at offset: Int) -> Bool {
        shared?.write(values.withUnsafeBytes(Array.init), at: offset) == true
    }

    private static func doubles(in bytes: ArraySlice<UInt8>) -> [Double] {
        bytes.withUnsafeBytes { raw in
            (0..<raw.count / 8).map { raw.loadUnaligned(fromByteOffset: $0 * 8, as: Double.self) }
        }
    }
}
