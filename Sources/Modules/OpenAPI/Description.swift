import Endpoints
import Essentials
import JSON
import Manifests
import Rows
import YAML

/// An API description with the files that it refers to.
package final class Description {
    /// The most files that one description may be spread over.
    static let fileLimit: Int = 2000

    let address: URL
    private var documents: [URL: JSON] = [:]
    private var targets: [String: Element?] = [:]
    /// References that lead nowhere, each with the reason.
    private(set) var brokenReferences: [String: String] = [:]

    var root: Element { Element(json: documents[address] ?? .null, address: address, description: self) }
    var isSwagger: Bool { root.json.member("swagger") != nil }

    /// A description that refers to no other file.
    package init(_ json: JSON, at address: URL) {
        self.address = address
        documents[address] = json
    }

    /// Reads the description at a file's or a web address, and then all that it refers to, through `fetch`.
    package nonisolated(nonsending) init(at address: URL, fetch: (URL) async throws -> String) async throws {
        self.address = address
        var waiting = [address]
        var seen = Set([address])
        var size = 0
        while let next = waiting.popLast() {
            let name = next.isFileURL ? next.relativePath : next.absoluteString
            let text: String
            do {
                text = try await fetch(next)
            } catch  where next != address && !Task.isCancelled {
                brokenReferences[name] = "it could not be read"
                continue
            }
            size += text.utf8.count
            guard size <= PluginLibrary.sizeLimit, seen.count <= Self.fileLimit else {
                throw PluginError(
                    "the description is past the limit of \(PluginLibrary.sizeLimit >> 20) MB or "
                        + "\(Self.fileLimit) files",
                    in: name)
            }
            do { documents[next] = try JSON(document: text) } catch { throw PluginError(error, in: name) }
            for reference in Self.outsideReferences(in: documents[next] ?? .null) {
                guard let file = Self.file(of: reference, from: next), seen.insert(file).inserted else { continue }
                if mayFollow(file) {
                    waiting.append(file)
                } else {
                    brokenReferences[reference] = "it is not beside the description"
                }
            }
        }
    }

    /// What a `$ref` points at (RFC 6901).
    func target(of reference: String, from base: URL) -> Element? {
        let key = base.absoluteString + " " + reference
        if let known = targets[key] { return known }
        guard let file = Self.file(of: reference, from: base), let document = documents[file] else { return nil }
        let pointer = String(reference.drop { $0 != "#" }.dropFirst())
        let json = (pointer.percentDecoded ?? pointer).split(separator: "/").reduce(Optional(document)) {
            json, token in
            let key = String(token.replacing("~1", with: "/").replacing("~0", with: "~"))
            return json?.member(key) ?? Int(key).flatMap { json?.kind == .array ? json?[$0] : nil }
        }
        if json == nil { brokenReferences[reference] = "there is nothing at that place" }
        targets[key] = .some(json.map { Element(json: $0, address: file, description: self) })
        return targets[key] ?? nil
    }

    /// A description from the web stays on its server, and a file within the folder above its own.
    private func mayFollow(_ file: URL) -> Bool {
        guard address.isFileURL else { return file.origin == address.origin }
        let top = address.absoluteURL.standardized.pathComponents.dropLast(2)
        return file.isFileURL && file.pathComponents.starts(with: top)
            && ["json", "yaml", "yml"].contains(file.pathExtension.lowercased())
    }

    private static func file(of reference: String, from base: URL) -> URL? {
        let path = reference.prefix { $0 != "#" }
        return path.isEmpty ? base : URL(string: String(path), relativeTo: base.absoluteURL)?.absoluteURL.standardized
    }

    private static func outsideReferences(in json: JSON) -> [String] {
        if let reference = json["$ref"].scalar, !reference.hasPrefix("#") { return [reference] }
        let children =
            json.kind == .array ? json.elements : json.members.filter { !$0.key.hasPrefix("example") }.map(\.value)
        return children.filter { $0.kind == .array || $0.kind == .object }.flatMap(outsideReferences)
    }
}
