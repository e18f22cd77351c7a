import Essentials

/// One of apish's own files, kept open to be read and written in place under a lock that holds across processes.
package final class SharedFile {
    private let number: Int32

    /// Makes the file and its folder if need be.
    package init(_ file: File) throws(FileError) {
        try file.folder.createFolder()
        number = open(file.path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
        guard number >= 0 else { throw FileError("open", file) }
    }

    deinit { if number >= 0 { close(number) } }

    /// Takes the lock and returns the size; `nil` if the file has been deleted.
    package func lock() -> Int? {
        while flock(number, LOCK_EX) != 0, errno == EINTR {}
        var status = stat()
        return fstat(number, &status) == 0 && status.st_nlink > 0 ? Int(status.st_size) : nil
    }

    package func unlock() { flock(number, LOCK_UN) }

    package func read(_ count: Int, at offset: Int) -> [UInt8] {
        [UInt8](unsafeUninitializedCapacity: count) { buffer, length in
            length = buffer.baseAddress.map { max(pread(number, $0, count, off_t(offset)), 0) } ?? 0
        }
    }

    /// Returns whether all of it was written.
    package func write(_ bytes: [UInt8], at offset: Int) -> Bool {
        pwrite(number, bytes, bytes.count, off_t(offset)) == bytes.count
    }

    package func truncate(to size: Int) { ftruncate(number, off_t(size)) }
}

extension File {
    /// Runs `body` while no other apish does so for this file or folder. Ctrl-C ends the wait for that.
    ///
    /// A file that is replaced by renaming cannot hold a lock itself, but its folder can, and needs no lock file.
    package func whileHoldingLock<Result>(_ body: () async throws -> Result) async throws -> Result {
        let number = open(path, O_RDONLY | O_CLOEXEC)
        guard number >= 0 else { throw FileError("lock", self) }
        defer { close(number) }
        while flock(number, LOCK_EX | LOCK_NB) != 0 {
            guard errno == EWOULDBLOCK || errno == EINTR else { throw FileError("lock", self) }
            try await Task.sleep(for: .milliseconds(10))
        }
        return try await body()
    }
}
