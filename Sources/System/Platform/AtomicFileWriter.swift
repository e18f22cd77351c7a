import CPlatform
import Essentials

/// A file being written beside the one that it will replace. Unless it is committed, the old file stays whole.
///
/// Where the file system allows, the new file has no name until then, so that even `kill -9` leaves nothing behind.
package final class AtomicFileWriter: Sendable {
    private static let temporaryPrefix: String = ".apish-"

    package let descriptor: Descriptor
    private let file: File
    /// `nil` for a device or a pipe, which can only be written in place.
    private let move: (from: String, to: String)?
    private let isUnnamed: Bool
    /// Whether the old file has an owner or further names that a new one could not take over.
    private let mustStayInPlace: Bool

    /// A private file is for the user alone. Any other keeps the owner, mode and links of the file that it replaces.
    package init(for file: File, isPrivate: Bool = false) throws(FileError) {
        let old = file.status
        guard old == nil || access(file.path, W_OK) == 0 else { throw FileError("write", file) }
        let mode: mode_t = isPrivate ? 0o600 : 0o666
        let number: Int32
        if let old, old.st_mode & S_IFMT != S_IFREG {
            move = nil
            isUnnamed = false
            number = open(file.path, O_WRONLY | O_CLOEXEC)
        } else {
            // The link is followed so that its target is replaced, not the link itself.
            let target = file.resolvingLinks
            let temporary = target.folder / "\(Self.temporaryPrefix)\(UUID().uuidString).tmp"
            let unnamed = open_unnamed(target.folder.path, mode)
            move = (temporary.path, target.path)
            isUnnamed = unnamed >= 0
            number = isUnnamed ? unnamed : open(temporary.path, O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, mode)
        }
        guard number >= 0 else { throw FileError("write", file) }
        if move != nil, !isPrivate, let old {
            mustStayInPlace = fchown(number, old.st_uid, old.st_gid) != 0 || old.st_nlink > 1
            fchmod(number, old.st_mode & 0o777)
        } else {
            mustStayInPlace = false
        }
        self.file = file
        descriptor = Descriptor(number, file: file)
    }

    deinit {
        close(descriptor.number)
        if let move { unlink(move.from) }
    }

    /// Takes room on the disk now, so that writing as much later cannot fail for want of it.
    package func reserve(_ bytes: Int) throws(FileError) {
        try descriptor.write([UInt8](repeating: 0, count: bytes))
        lseek(descriptor.number, 0, SEEK_SET)
    }

    package func giveBackUnusedRoom() throws(FileError) {
        guard move == nil || ftruncate(descriptor.number, lseek(descriptor.number, 0, SEEK_CUR)) == 0 else {
            throw FileError("write", file)
        }
    }

    /// Puts the new file in place. A cache can do without waiting for the disk.
    package func commit(durably: Bool = true) throws(FileError) {
        guard let move else { return }
        guard !mustStayInPlace else { return try copyOverOldFile() }
        guard !durably || fsync(descriptor.number) == 0, !isUnnamed || name_unnamed(descriptor.number, move.from) == 0,
            rename(move.from, move.to) == 0
        else { throw FileError("write", file) }
    }

    /// The file is lengthened first, so that a full disk shows while the old content is still whole.
    private func copyOverOldFile() throws(FileError) {
        let target = open(file.path, O_WRONLY | O_CLOEXEC)
        guard target >= 0 else { throw FileError("write", file) }
        defer { close(target) }
        let (oldSize, newSize) = (lseek(target, 0, SEEK_END), lseek(descriptor.number, 0, SEEK_END))
        do {
            try copy(from: oldSize, to: target)
        } catch {
            ftruncate(target, oldSize)
            throw error
        }
        try copy(from: 0, to: target)
        guard ftruncate(target, newSize) == 0, fsync(target) == 0 else { throw FileError("write", file) }
    }

    private func copy(from offset: off_t, to target: Int32) throws(FileError) {
        for number in [descriptor.number, target] { lseek(number, offset, SEEK_SET) }
        var piece = [UInt8](repeating: 0, count: 1 << 20)
        while case let count = read(descriptor.number, &piece, piece.count), count != 0 {
            guard count > 0 else { throw FileError("write", file) }
            try Descriptor(target, file: file).write(piece[..<count])
        }
    }

    /// Deletes what killed writers left in a folder. The caller must hold the lock under which they all write.
    package static func removeLeftovers(in folder: File) {
        for file in folder.children where file.name.hasPrefix(temporaryPrefix) && file.name.hasSuffix(".tmp") {
            try? file.remove()
        }
    }
}

extension File {
    /// Replaces the file, once the new one is whole.
    package func replace(isPrivate: Bool = false, durably: Bool = true, writing body: (Sink) throws -> Void) throws {
        let writer = try AtomicFileWriter(for: self, isPrivate: isPrivate)
        let sink = Sink { try writer.descriptor.write($0) }
        try body(sink)
        try sink.flush()
        try writer.commit(durably: durably)
    }
}
