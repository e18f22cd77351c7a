import Foundation

/// A folder that goes when the test ends.
package final class Scratch: Sendable {
    package let path = FileManager.default.temporaryDirectory.appending(path: "apish-test-\(UUID())").path

    package init() { try! FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }

    deinit { try? FileManager.default.removeItem(atPath: path) }

    /// Returns the file's whole path.
    @discardableResult
    package func write(_ name: String, _ data: Data) throws -> String {
        let url = URL(filePath: path + "/" + name)
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: url)
        return url.path
    }

    @discardableResult
    package func write(_ name: String, _ text: String) throws -> String { try write(name, Data(text.utf8)) }

    package func read(_ name: String) -> String? {
        FileManager.default.contents(atPath: path + "/" + name).map { String(decoding: $0, as: UTF8.self) }
    }

    /// The names of all files in it, at any depth.
    package var files: [String] {
        (FileManager.default.subpaths(atPath: path) ?? []).filter { read($0) != nil }.sorted()
    }

    package var everything: String { files.compactMap(read).joined() }
}

/// The root of the checkout.
package let projectRoot = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..").standardized
    .path
