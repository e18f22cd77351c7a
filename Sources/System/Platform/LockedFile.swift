import Essentials
import Text

/// How long a lock is waited for, and who is told of the wait.
package struct Patience: Sendable {
    package let seconds: Double
    package let onWait: @Sendable (File) -> Void

    package init(seconds: Double, onWait: @escaping @Sendable (File) -> Void = { _ in }) {
        self.seconds = seconds
        self.onWait = onWait
    }

    /// Says so once a wait can be noticed, and returns whether it may go on.
    package func goesOn(waitingFor file: File, tries: Int) -> Bool {
        if tries == 50 { onWait(file) }
        return Double(tries) * Self.pause < seconds && !Task.isCancelled
    }

    /// The seconds between two tries.
    package static let pause: Double = 0.01
}

/// A file of the user's that no other apish changes for as long as this object lives.
///
/// The lock is a small file beside it, since the file itself may be replaced. While bytes are appended, the lock also
/// holds a copy of them. So what a killed writer left half done can be told from another program's lines.
package final class LockedFile {
    /// The lock's first line is this, and the size of the file before the append.
    private static let journalMark: String = "apish-append 1 "

    package let file: File
    private let lock: Int32
    /// `nil` where the folder is read-only, and the file itself is locked.
    private let lockFile: File?

    package init(_ file: File, patience: Patience) async throws {
        let beside = Self.lockFile(of: file)
        let lockFile = access(beside.folder.path, W_OK) == 0 || !file.exists ? beside : nil
        var tries = 0
        var held = try Self.tryLocking(lockFile ?? file, for: file)
        while held == nil {
            guard patience.goesOn(waitingFor: file, tries: tries) else {
                try Task.checkCancellation()
                throw FileError.locked(file)
            }
            try await Task.sleep(for: .seconds(Patience.pause))
            tries += 1
            held = try Self.tryLocking(lockFile ?? file, for: file)
        }
        (self.file, self.lockFile, lock) = (file, lockFile, held ?? -1)
        if let whole = Self.sizeBeforeUnfinishedAppend(to: file) { truncate(file.path, off_t(whole)) }
        if lockFile != nil { ftruncate(lock, 0) }
    }

    deinit {
        try? lockFile?.remove()
        close(lock)
    }

    /// Adds bytes in place: all of them, or none.
    package func append(_ bytes: [UInt8]) throws(FileError) {
        guard !bytes.isEmpty || !file.exists else { return }
        let number = open(file.path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0o666)
        guard number >= 0 else { throw FileError("write", file) }
        defer { close(number) }
        let size = file.size ?? 0
        defer { if lockFile != nil { ftruncate(lock, 0) } }
        if lockFile != nil { try Descriptor(lock, file: file).write("\(Self.journalMark)\(size)\n".utf8 + bytes) }
        do {
            try Descriptor(number, file: file).write(bytes)
        } catch {
            ftruncate(number, off_t(size))
            throw error
        }
        guard fsync(number) == 0 || errno == EINVAL else { throw FileError("write", file) }
    }

    /// Throws unless the file could be added to, or made.
    package func checkIsWritable() throws(FileError) {
        guard !file.exists || access(file.path, W_OK) == 0 else { throw FileError("write", file) }
    }

    /// Where the whole rows end, if the file's last bytes are the start of an append that has not been finished.
    package static func sizeBeforeUnfinishedAppend(to file: File) -> Int? {
        guard case let lock = lockFile(of: file), lock.size ?? 0 > 0, let journal = try? lock.data(limit: .max - 1),
            let lineEnd = journal.firstIndex(of: 0x0A), journal.starts(with: journalMark.utf8),
            let start = Int(String(decoding: journal[journalMark.utf8.count..<lineEnd], as: UTF8.self))
        else { return nil }
        let intended = journal[(lineEnd + 1)...]
        guard let size = file.size, size > start, size - start < intended.count,
            let written = try? FileReader(file).read(size - start, at: start)
        else { return nil }
        return intended.starts(with: written) ? start : nil
    }

    private static func lockFile(of file: File) -> File {
        let target = file.resolvingLinks
        return target.folder / ".\(target.name).apish-lock"
    }

    /// The descriptor that holds the lock; `nil` if another has it.
    private static func tryLocking(_ lock: File, for file: File) throws(FileError) -> Int32? {
        var number = open(lock.path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0o600)
        // Another user's lock cannot be opened, and ends when it is removed.
        if number < 0, errno == EACCES, lock != file, lock.exists { return nil }
        guard number >= 0 else { throw FileError("write", file) }
        var status = stat()
        // Its last holder may have removed it since it was opened.
        if flock(number, LOCK_EX | LOCK_NB) != 0 || fstat(number, &status) != 0 || status.st_nlink == 0 {
            close(number)
            number = -1
        }
        return number >= 0 ? number : nil
    }
}
