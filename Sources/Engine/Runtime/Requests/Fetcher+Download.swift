import Endpoints
import JSON
import Platform

extension Fetcher {
    /// Writes a body to a file as it arrives, and gives a record of what was saved. The old file stays until it is whole.
    func download(_ response: Response, to file: File, showingProgress: Bool) async throws -> JSON {
        let writer = try AtomicFileWriter(for: file)
        let started = host.clock.now
        var size = response.body.count
        defer { if showingProgress { notices.reporter.show(nil) } }
        try writer.descriptor.write(Array(response.body))
        while let bytes = try await response.stream?.next() {
            try writer.descriptor.write(Array(bytes))
            size += bytes.count
            guard showingProgress else { continue }
            notices.reporter.show(
                ProgressReport(done: size, goal: response.stream?.expectedLength, unit: .bytes, started: started))
        }
        try Task.checkCancellation()
        try writer.commit()
        return ["file": JSON(file.path), "bytes": JSON(size), "type": JSON(response.mediaType)]
    }
}
