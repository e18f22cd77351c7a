import Foundation

/// A file being written beside the one that it will replace. Unless it is committed, the old file stays whole.
package final class Draft: Sendable {
    package let descriptor: Descriptor
    private let file: File
    /// `nil` for a device or a pipe, which can only be written in place.
    private let move: (from: String, to: String)?

    /// A private file is for the user alone. Any other keeps the mode of the file that it replaces.
    package init(for file: File, isPrivate: Bool = false) throws(FileError) {
        // The link is followed so that its target is replaced, not the link itself.
        let target = File(file.url.resolvingSymlinksInPath().path)
        let old = file.status
        guard old == nil || access(file.path, W_OK) == 0 else { throw FileError("write", file) }
        let isRegular = old.map { $0.st_mode & S_IFMT == S_IFREG } ?? true
        let move = isRegular ? ((target.folder / ".apish-\(UUID().uuidString).tmp").path, target.path) : nil
        let flags = O_WRONLY | O_CLOEXEC | (isRegular ? O_CREAT | O_EXCL : 0)
        let number = open(move?.0 ?? file.path, flags, isPrivate ? 0o600 : 0o666)
        guard number >= 0 else { throw FileError("write", file) }
        if isRegular, !isPrivate, let old { fchmod(number, old.st_mode & 0o777) }
        self.file = file
        self.move = move
        descriptor = Descriptor(number, file: file)
    }

    deinit {
        close(descriptor.number)
        if let move { unlink(move.from) }
    }

    /// Puts the new file in place. A cache can do without waiting for the disk.
    package func commit(durably: Bool = true) throws(FileError) {
        guard let move else { return }
        guard !durably || fsync(descriptor.number) == 0, rename(move.from, move.to) == 0 else {
            throw FileError("write", file)
        }
    }
}

extension File {
    /// Replaces the file, once the new one is whole.
    package func replace(isPrivate: Bool = false, durably: Bool = true, writing body: (Sink) throws -> Void) throws {
        let draft = try Draft(for: self, isPrivate: isPrivate)
        let sink = Sink { try draft.descriptor.write($0) }
        try body(sink)
        try sink.flush()
        try draft.commit(durably: durably)
    }
}
