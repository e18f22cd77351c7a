import Essentials

/// A file that is open for reading, for as long as this object lives.
package final class FileReader: Sendable {
    package let file: File
    package let descriptor: Descriptor
    /// Whether it is no pipe or device.
    package let isRegularFile: Bool

    package init(_ file: File) throws(FileError) {
        guard !file.isFolder else { throw FileError("read", file, code: EISDIR) }
        let number = open(file.path, O_RDONLY | O_CLOEXEC)
        guard number >= 0 else { throw FileError("read", file) }
        self.file = file
        descriptor = Descriptor(number, file: file)
        isRegularFile = file.status.map { $0.st_mode & S_IFMT == S_IFREG } == true
    }

    deinit { close(descriptor.number) }

    /// Bytes from anywhere in a regular file; fewer only at its end.
    package func read(_ count: Int, at offset: Int) throws(FileError) -> Data {
        let buffer = UnsafeMutableRawPointer.allocate(byteCount: count, alignment: 1)
        var filled = 0
        while filled < count,
            case let length = pread(descriptor.number, buffer + filled, count - filled, off_t(offset + filled)),
            length != 0
        {
            guard length > 0 || errno == EINTR else {
                let error = FileError("read", file)
                buffer.deallocate()
                throw error
            }
            filled += max(length, 0)
        }
        return Data(bytesNoCopy: buffer, count: filled, deallocator: .custom { start, _ in start.deallocate() })
    }
}

/// A private file that has no name, and so goes when this object does, or the process.
package final class TemporaryFile: Sendable {
    package let descriptor: Descriptor

    package init() throws(FileError) {
        let folder = File(URL.temporaryDirectory.path)
        var template = Array((folder / "apish-XXXXXX").path.utf8CString)
        let number = mkstemp(&template)
        guard number >= 0 else { throw FileError("write in", folder) }
        unlink(template)
        _ = fcntl(number, F_SETFD, FD_CLOEXEC)
        descriptor = Descriptor(number, file: File("a temporary file in \(folder.path)"))
    }

    deinit { close(descriptor.number) }

    package func rewind() { lseek(descriptor.number, 0, SEEK_SET) }
}
