import Essentials
import JSON
import ModuleKit
import Platform
import YAML

/// The manifests in the user's folders and in the program. One is read only when its module is asked for.
package final class PluginLibrary {
    package enum Source {
        case file(File)
        case memory([UInt8])
    }

    /// The largest manifest or description, in bytes.
    package static let sizeLimit: Int = 64 << 20
    private static let extensions: [String] = ["yaml", "yml", "json"]

    package private(set) var sources: [String: Source] = [:]
    /// The scripts that are commands, by name.
    package private(set) var scripts: [String: File] = [:]
    private let ownFolder: File
    private let extraFolders: [File]
    private let bundled: [String: [UInt8]]
    private let index: ManifestIndex
    /// Imports that last only for the session.
    private var unwritten: [String: String] = [:]
    /// When each module's manifest had last been changed, as it was read.
    private var timesRead: [String: Date?] = [:]

    package init(directories: Directories, extraFolders: [File], bundled: [String: [UInt8]], programVersion: String) {
        ownFolder = File(directories.config) / "plugins"
        index = ManifestIndex(folder: File(directories.cache) / "plugins", programVersion: programVersion)
        self.extraFolders = extraFolders
        self.bundled = bundled
        findSources()
    }

    /// Looks at the folders again, and returns the modules whose manifests are no longer as they were read.
    package func refresh() -> [String] {
        findSources()
        return timesRead.filter { name, time in time != file(of: name)?.modified }.map(\.key)
    }

    package var bundledNames: [String] { bundled.keys.sorted() }

    package func isUnwritten(_ name: String) -> Bool { unwritten[name] != nil }

    package func file(of name: String) -> File? { if case .file(let file)? = sources[name] { file } else { nil } }

    package func module(named name: String) throws -> Module? {
        if sources[name] != nil { timesRead[name] = .some(file(of: name)?.modified) }
        do throws(DocumentError) {
            switch sources[name] {
            case nil:
                return nil
            case .memory(let bytes):
                return try Manifest.module(named: name, from: JSON(document: String(decoding: bytes, as: UTF8.self)))
            case .file(let file):
                if let json = index.manifest(for: file) {
                    return try Manifest.module(named: name, from: json, wasValidated: true)
                }
                let stamp = index.stamp(of: file)
                let json = try JSON(document: Self.text(of: file))
                let module = try Manifest.module(named: name, from: json)
                index.remember(json, for: file, stamp: stamp)
                return module
            }
        } catch {
            throw PluginError(error, in: file(of: name)?.path ?? name)
        }
    }

    /// Stores what makes a large manifest quick to open next time. A dry run leaves this out.
    package func saveIndexes() { index.save() }

    /// Puts a manifest in place of any of that name: into a file in the user's folder, which is returned, or only into
    /// memory.
    package func install(_ text: String, named name: String, writes: Bool) throws -> File? {
        guard writes else {
            unwritten[name] = text
            findSources()
            return nil
        }
        let target = ownFolder / (name + ".yaml")
        if let rival = file(of: name), rival.folder != target.folder {
            throw PluginError("this manifest would hide the new one; remove it, or leave out --plugins", in: rival.path)
        }
        try ownFolder.createFolder()
        try target.replace { $0.write(text) }
        if let old = file(of: name), old != target { try old.remove() }
        unwritten[name] = nil
        findSources()
        return target
    }

    package func install(script text: String, named name: String) throws -> File {
        let file = ownFolder / (name + ".apish")
        try ownFolder.createFolder()
        try file.replace { $0.write(text) }
        findSources()
        return file
    }

    package func remove(_ name: String) throws {
        if let file = file(of: name) {
            try file.remove()
            index.forget(file)
        }
        unwritten[name] = nil
        findSources()
    }

    /// A manifest in `extraFolders` wins over one in the user's own folder, and that over a bundled one.
    private func findSources() {
        sources = unwritten.mapValues { .memory(Array($0.utf8)) }
        let files = (extraFolders + [ownFolder]).flatMap(\.children).filter { !$0.name.hasPrefix(".") }
        scripts = Dictionary(files.filter { $0.lowercasedExtension == "apish" }.map { ($0.stem.lowercased(), $0) }) {
            first, _ in first
        }
        for file in files where Self.extensions.contains(file.lowercasedExtension) {
            sources[file.stem.lowercased()] = sources[file.stem.lowercased()] ?? .file(file)
        }
        for (name, bytes) in bundled where sources[name] == nil { sources[name] = .memory(bytes) }
    }

    private static func text(of file: File) throws(DocumentError) -> String {
        do { return try file.text(limit: sizeLimit) } catch { throw DocumentError(line: 1, error.description) }
    }
}
