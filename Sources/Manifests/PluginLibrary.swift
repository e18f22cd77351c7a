import Foundation
import JSON
import ModuleKit
import Platform
import YAML

/// A mistake in a manifest or an API description, with its file.
package struct PluginError: Error {
    package let place: String
    package let message: String
    package let suggestion: String?

    package init(_ error: DocumentError, in file: String) {
        (place, message, suggestion) = ("\(file):\(error.line)", error.message, error.suggestion)
    }

    package init(_ message: String, in file: String) { (place, self.message, suggestion) = (file, message, nil) }
}

/// The manifests in the user's folders and in the program. One is read only when its module is asked for.
package final class PluginLibrary {
    package enum Source {
        case file(File)
        case bundled([UInt8])
    }

    /// The largest manifest or description, in bytes.
    package static let sizeLimit: Int = 64 << 20
    private static let extensions: [String] = ["yaml", "yml", "json"]

    package private(set) var sources: [String: Source]
    private let ownFolder: File
    private let index: ManifestIndex

    /// A manifest in `extraFolders` wins over one in the user's own folder, and that over a bundled one.
    package init(directories: Directories, extraFolders: [File], bundled: [String: [UInt8]], programVersion: String) {
        ownFolder = File(directories.config) / "plugins"
        index = ManifestIndex(folder: File(directories.cache) / "plugins", programVersion: programVersion)
        let files = (extraFolders + [ownFolder]).flatMap(\.children)
            .filter { Self.extensions.contains($0.lowercasedExtension) && !$0.name.hasPrefix(".") }
        sources = Dictionary(files.map { ($0.stem.lowercased(), .file($0)) } + bundled.map { ($0, .bundled($1)) }) {
            first, _ in first
        }
    }

    package func file(of name: String) -> File? { if case .file(let file)? = sources[name] { file } else { nil } }

    package func module(named name: String) throws -> Module? {
        do throws(DocumentError) {
            switch sources[name] {
            case nil:
                return nil
            case .bundled(let bytes):
                return try Manifest.module(named: name, from: JSON(document: String(decoding: bytes, as: UTF8.self)))
            case .file(let file):
                if let json = index.manifest(for: file) {
                    return try Manifest.module(named: name, from: json, isKnownGood: true)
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

    /// Puts a manifest in place of any of that name: into a file in the user's folder, which is returned, or only into memory.
    package func install(_ text: String, named name: String, writes: Bool) throws -> File? {
        guard writes else {
            sources[name] = .bundled(Array(text.utf8))
            return nil
        }
        let target = ownFolder / (name + ".yaml")
        if let rival = file(of: name), rival.folder != target.folder {
            throw PluginError("this manifest would hide the new one; remove it, or leave out --plugins", in: rival.path)
        }
        try ownFolder.createFolder()
        try target.replace { $0.write(text) }
        if let old = file(of: name), old != target { try old.remove() }
        sources[name] = .file(target)
        return target
    }

    package func remove(_ name: String) throws {
        guard let file = file(of: name) else { return }
        try file.remove()
        index.forget(file)
        sources[name] = nil
    }

    private static func text(of file: File) throws(DocumentError) -> String {
        do { return try file.text(limit: sizeLimit) } catch { throw DocumentError(line: 1, error.description) }
    }
}
