import Text

/// Header fields in their order. Names match in any letter case.
public struct Headers: Hashable, Sendable, ExpressibleByDictionaryLiteral {
    /// One line of the header.
    public struct Field: Hashable, Sendable {
        /// The name, as it was written.
        public var name: String
        /// The value.
        public var value: String

        /// Whether the field can be sent as one line: a token for a name, and no control character in the value.
        public var isValid: Bool {
            !name.isEmpty && name.withBytes { $0.allSatisfy { $0.isUnreserved || "!#$%&'*+^`|".utf8.contains($0) } }
                && value.withBytes { $0.allSatisfy { ($0 >= 0x20 && $0 != 0x7F) || $0 == 0x09 } }
        }

        /// Makes a field.
        public init(name: String, value: String) {
            self.name = name
            self.value = value
        }
    }

    /// The fields, in order.
    public var fields: [Field]

    /// Makes headers from fields, which may repeat a name.
    public init(_ fields: [Field]) { self.fields = fields }

    /// Makes headers from a literal such as `["Accept": "text/xml"]`.
    public init(dictionaryLiteral elements: (String, String)...) { fields = elements.map(Field.init) }

    /// The values under a name, joined by commas (RFC 9110 §5.3). Setting replaces them all.
    public subscript(name: String) -> String? {
        get {
            var joined: String?
            for position in fields.indices where fields[position].name.equalsIgnoringCase(name) {
                joined = joined.map { $0 + ", " + fields[position].value } ?? fields[position].value
            }
            return joined
        }
        set {
            fields.removeAll { $0.name.equalsIgnoringCase(name) }
            if let newValue { fields.append(Field(name: name, value: newValue)) }
        }
    }

    /// Replaces the fields that `other` names, and adds the rest.
    public mutating func merge(_ other: Headers) {
        for field in other.fields { self[field.name] = nil }
        fields += other.fields
    }
}
