extension Sequence<String?> {
    /// The texts that are there, joined; `nil` if none is.
    public func joinedIfAny(_ separator: String = " · ") -> String? {
        let present = compactMap(\.self)
        return present.isEmpty ? nil : present.joined(separator: separator)
    }
}

extension Sequence<String> {
    /// The texts, joined; `nil` if there is none.
    public func joinedIfAny(_ separator: String = " · ") -> String? { map(Optional.some).joinedIfAny(separator) }
}
