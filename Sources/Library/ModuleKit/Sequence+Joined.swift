extension Sequence<String?> {
    /// The texts that are there, joined; `nil` if none is.
    @inlinable public func joinedIfAny(_ separator: String = " · ") -> String? {
        var joined: String?
        for case let text? in self {
            if joined?.append(separator + text) == nil { joined = text }
        }
        return joined
    }
}

extension Sequence<String> {
    /// The texts, joined; `nil` if there is none.
    public func joinedIfAny(_ separator: String = " · ") -> String? { map(Optional.some).joinedIfAny(separator) }
}
