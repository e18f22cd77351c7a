import Essentials

/// A path, and the things that apish does with files.
package struct File: Hashable, Sendable {
    /// The largest file that is read as text, unless the caller says otherwise.
    package static let defaultLimit: Int = 256 << 20

    package let path: String

    package init(_ path: String) { self.path = path }

    package var url: URL { URL(filePath: path, directoryHint: .notDirectory) }
    package var name: String { url.lastPathComponent }
    package var stem: String { url.deletingPathExtension().lastPathComponent }
    package var lowercasedExtension: String { url.pathExtension.lowercased() }
    package var folder: File { File(url.deletingLastPathComponent().path) }

    /// What a link leads to, even if that is not there yet.
    package var resolvingLinks: File {
        var target = self
        for _ in 0..<40 {
            guard let next = try? FileManager.default.destinationOfSymbolicLink(atPath: target.path) else { break }
            target = next.hasPrefix("/") ? File(next) : target.folder / next
        }
        return File(target.url.resolvingSymlinksInPath().path)
    }

    package var exists: Bool { access(path, F_OK) == 0 }
    package var isFolder: Bool { status.map { $0.st_mode & S_IFMT == S_IFDIR } ?? false }
    package var size: Int? { status.map { Int($0.st_size) } }

    package var modified: Date? {
        #if canImport(Darwin)
            let time = status?.st_mtimespec
        #else
            let time = status?.st_mtim
        #endif
        return time.map { Date(timeIntervalSince1970: Double($0.tv_sec) + Double($0.tv_nsec) / 1e9) }
    }

    /// The files in this folder, by name; none if it cannot be read.
    package var children: [File] {
        // Foundation takes long to put "no such folder" into an error, and most users have no folder of plugins.
        guard isFolder, let names = try? FileManager.default.contentsOfDirectory(atPath: path) else { return [] }
        return names.sorted().map { self / $0 }
    }

    package static func / (folder: File, name: String) -> File { File(folder.path + "/" + name) }

    /// The bytes of a file or a pipe.
    package func data(limit: Int = defaultLimit) throws(FileError) -> Data {
        try checkSize(limit)
        let reader = try FileReader(self)
        defer { withExtendedLifetime(reader) {} }
        return try reader.descriptor.readAll(limit: limit)
    }

    /// The text of a file in UTF-8, or in the encoding that its byte-order mark names.
    package func text(limit: Int = defaultLimit) throws(FileError) -> String {
        try checkSize(limit)
        guard access(path, R_OK) == 0 else { throw FileError("read", self) }
        var encoding = String.Encoding.utf8
        // Foundation takes a pipe for an empty file.
        let decoded =
            size == 0
            ? String(validating: try data(limit: limit), as: UTF8.self)
            : try? String(contentsOf: url, usedEncoding: &encoding)
        guard let text = decoded else { throw .notText(self) }
        return text.unicodeScalars.first == "\u{FEFF}" ? String(text.unicodeScalars.dropFirst()) : text
    }

    /// Makes this folder and its parents, for the user alone.
    package func createFolder() throws(FileError) {
        guard !isFolder else { return }
        try folder.createFolder()
        guard mkdir(path, 0o700) == 0 || errno == EEXIST else { throw FileError("create", self) }
    }

    package func remove() throws(FileError) {
        guard unlink(path) == 0 else { throw FileError("remove", self) }
    }

    /// Lets whoever may read this file run it. A device is left alone.
    package func makeExecutable() {
        guard let mode = status?.st_mode, mode & S_IFMT == S_IFREG else { return }
        chmod(path, mode & 0o777 | (mode & 0o444) >> 2)
    }

    package func touch() { utimes(path, nil) }

    /// Runs `body` on one of apish's own files, made if need be, while no other process or thread can.
    package func whileLocked<Result>(_ body: (Descriptor) throws -> Result) throws -> Result {
        try folder.createFolder()
        let descriptor = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0o600)
        guard descriptor >= 0 else { throw FileError("open", self) }
        defer { close(descriptor) }
        while flock(descriptor, LOCK_EX) != 0 {
            guard errno == EINTR else { throw FileError("lock", self) }
        }
        return try body(Descriptor(descriptor, file: self))
    }

    var status: stat? {
        var status = stat()
        return stat(path, &status) == 0 ? status : nil
    }

    /// Throws for a folder, and for a file larger than this.
    package func checkSize(_ limit: Int) throws(FileError) {
        guard !isFolder else { throw FileError("read", self, code: EISDIR) }
        guard size ?? 0 <= limit else { throw .tooLarge(self, limit: limit) }
    }
}
