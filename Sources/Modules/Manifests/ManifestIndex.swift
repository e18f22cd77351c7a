import Essentials
import JSON
import Platform

/// Large manifests that were found good, kept as JSON in the cache, since parsing their YAML takes longer than a whole
/// run.
final class ManifestIndex {
    /// Below this size, reading the manifest itself is as quick.
    private static let smallest: Int = 16 << 10

    private let folder: File
    private let programVersion: String
    private var unsaved: [File: (stamp: String, manifest: JSON)] = [:]

    init(folder: File, programVersion: String) {
        self.folder = folder
        self.programVersion = programVersion
    }

    /// Changes with the manifest and with the program. `nil` for a file that needs no index.
    func stamp(of file: File) -> String? {
        guard let size = file.size, size >= Self.smallest, let modified = file.modified else { return nil }
        return "apish-index 1 \(programVersion) \(size) \(modified.timeIntervalSince1970)"
    }

    func manifest(for file: File) -> JSON? {
        guard let stamp = stamp(of: file), let data = try? Data(contentsOf: entry(for: file).url),
            let end = data.firstIndex(of: 0x0A),
            data[..<end].elementsEqual("\(stamp) \(Digest.checksum(data[(end + 1)...]))".utf8)
        else { return nil }
        return try? JSON(parsing: data[(end + 1)...])
    }

    func remember(_ manifest: JSON, for file: File, stamp: String?) { unsaved[file] = stamp.map { ($0, manifest) } }

    func forget(_ file: File) {
        unsaved[file] = nil
        try? entry(for: file).remove()
    }

    func save() {
        guard !unsaved.isEmpty else { return }
        for (file, item) in exchange(&unsaved, with: [:]) {
            let data = item.manifest.data
            try? folder.createFolder()
            try? entry(for: file).replace(isPrivate: true, durably: false) { sink in
                try sink.line("\(item.stamp) \(Digest.checksum(data))")
                try sink.write(data)
            }
        }
    }

    private func entry(for file: File) -> File { folder / String(Digest.sha256(file.url.path.utf8).prefix(32)) }
}
