import Essentials

/// An open file. Unlike `FileHandle`, it says why a call failed, which tells a closed pipe from a full disk.
package struct Descriptor: Sendable {
    package static let standardInput: Descriptor = .init(STDIN_FILENO, file: File("standard input"))
    package static let standardOutput: Descriptor = .init(STDOUT_FILENO, file: File("standard output"))
    package static let standardError: Descriptor = .init(STDERR_FILENO, file: File("standard error"))

    /// How many connections fit within the process's limit on open files, beside its own files and each one's look-up.
    package static let affordableConnections: Int = {
        var limit = rlimit()
        #if canImport(Darwin)
            getrlimit(RLIMIT_NOFILE, &limit)
        #else
            getrlimit(Int32(RLIMIT_NOFILE.rawValue), &limit)
        #endif
        let (ownFiles, filesPerConnection) = (24, 3)
        return max((Int(clamping: limit.rlim_cur) - ownFiles) / filesPerConnection, 1)
    }()

    package let number: Int32
    private let file: File

    init(_ number: Int32, file: File) {
        self.number = number
        self.file = file
    }

    package var isTerminal: Bool { isatty(number) == 1 }

    package func write(_ bytes: some ContiguousBytes) throws(FileError) {
        let code: Int32 = bytes.withUnsafeBytes { bytes in
            var offset = 0
            while let start = bytes.baseAddress, offset < bytes.count {
                let count = systemWrite(number, start + offset, bytes.count - offset)
                guard count >= 0 || errno == EINTR || errno == EAGAIN else { return errno }
                if count < 0 { _ = isReady(for: POLLOUT) }
                offset += max(count, 0)
            }
            return 0
        }
        guard code == 0 else { throw FileError("write", file, code: code) }
    }

    /// The bytes that are there to be read, or else the first that come; none at the end.
    package func read(upTo limit: Int) throws(FileError) -> Data {
        let buffer = UnsafeMutableRawPointer.allocate(byteCount: limit, alignment: 1)
        while !Task.isCancelled {
            guard isReady(for: POLLIN) else { continue }
            let count = systemRead(number, buffer, limit)
            if count >= 0 {
                return Data(bytesNoCopy: buffer, count: count, deallocator: .custom { start, _ in start.deallocate() })
            }
            if errno != EINTR, errno != EAGAIN { break }
        }
        let error = FileError("read", file, code: Task.isCancelled ? EINTR : errno)
        buffer.deallocate()
        throw error
    }

    package func readAll(limit: Int = File.defaultLimit) throws(FileError) -> Data {
        var data = Data()
        while data.count <= limit {
            let piece = try read(upTo: 1 << 16)
            guard !piece.isEmpty else { return data }
            data.append(piece)
        }
        throw .tooLarge(file, limit: limit)
    }

    /// One line without its ending; `nil` at the end of the input, or once the task is cancelled.
    package func readLine() -> String? {
        var line: [UInt8] = []
        var byte: UInt8 = 0
        while !Task.isCancelled, line.count < 1 << 16 {
            guard isReady(for: POLLIN) else { continue }
            let count = systemRead(number, &byte, 1)
            if count == 1, byte != 0x0A {
                line.append(byte)
            } else if count >= 0 || errno != EINTR {
                return count <= 0 && line.isEmpty ? nil : String(decoding: line, as: UTF8.self)
            }
        }
        return nil
    }

    /// Replaces the content of a file that was opened for appending.
    package func replaceContent(with bytes: some ContiguousBytes) throws(FileError) {
        guard ftruncate(number, 0) == 0 else { throw FileError("write", file) }
        try write(bytes)
    }

    /// Waits for a tenth of a second at most, so that a caller can notice Ctrl-C.
    private func isReady(for event: Int32) -> Bool {
        var request = pollfd(fd: number, events: Int16(event), revents: 0)
        return poll(&request, 1, 100) > 0
    }
}

// The C library's calls, which the methods of the same names would hide.

private func systemRead(_ descriptor: Int32, _ start: UnsafeMutableRawPointer, _ count: Int) -> Int {
    read(descriptor, start, count)
}

private func systemWrite(_ descriptor: Int32, _ start: UnsafeRawPointer, _ count: Int) -> Int {
    write(descriptor, start, count)
}
