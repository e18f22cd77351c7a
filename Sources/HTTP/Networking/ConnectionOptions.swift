/// The paths of the files that a connection needs. Certificates are always verified.
package struct ConnectionOptions: Hashable, Sendable {
    package var certificateAuthority: String?
    package var clientCertificate: String?
    package var clientKey: String?
    package var unixSocket: String?

    package init() {}

    /// Each path with the name of its option, in apish and in curl.
    package static let fields:
        [(name: String, curl: String, path: WritableKeyPath<ConnectionOptions, String?> & Sendable)] = [
            ("cacert", "--cacert", \.certificateAuthority), ("cert", "--cert", \.clientCertificate),
            ("cert-key", "--key", \.clientKey),
            ("unix-socket", "--unix-socket", \.unixSocket),
        ]

    /// These, with those of `other` in the place of any that both have.
    package func overridden(by other: ConnectionOptions) -> ConnectionOptions {
        Self.fields.reduce(into: self) { $0[keyPath: $1.path] = other[keyPath: $1.path] ?? $0[keyPath: $1.path] }
    }
}
