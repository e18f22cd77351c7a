import Essentials

/// The body of a response that is still arriving. The transfer ends when the last reference to this is let go.
package final class BodyStream: Sendable, Hashable {
    /// The length that the server announced.
    package let expectedLength: Int?
    /// The bytes that have come since the last call, once there are any; `nil` at the end.
    package let next: @Sendable () async throws -> Data?
    private let onRelease: @Sendable () -> Void

    package init(
        expectedLength: Int?, next: @escaping @Sendable () async throws -> Data?,
        onRelease: @escaping @Sendable () -> Void = {}
    ) {
        self.expectedLength = expectedLength
        self.next = next
        self.onRelease = onRelease
    }

    deinit { onRelease() }

    package static func == (first: BodyStream, second: BodyStream) -> Bool { first === second }

    package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
