import Essentials

extension JSON {
    /// The null value.
    public static let null: JSON = .init(written: Array("null".utf8))

    /// Makes a string, or null.
    public init(_ string: String?) {
        guard let string else {
            self = .null
            return
        }
        var bytes: [UInt8] = []
        Self.write(string: string, to: &bytes)
        self.init(written: bytes)
    }

    /// Makes a number.
    public init(_ number: Int) { self.init(written: Array(String(number).utf8)) }

    /// Makes a Boolean.
    public init(_ flag: Bool) { self.init(written: Array(String(flag).utf8)) }

    /// Makes an array.
    public init(array elements: [JSON]) {
        let builder = JSONBuilder(expectedSize: 64)
        builder.addArray { elements.forEach(builder.add) }
        self = (try? builder.finish().first) ?? .null
    }

    /// Makes an object with its members in this order.
    public init(object members: [(key: String, value: JSON)]) {
        let builder = JSONBuilder(expectedSize: members.count * 32)
        builder.addObject {
            for (key, value) in members {
                builder.add(builder.key(key))
                builder.add(value)
            }
        }
        self = (try? builder.finish().first) ?? .null
    }

    /// What this type wrote is valid, so only a text past 2 GB fails to be indexed.
    init(written bytes: [UInt8]) {
        self = (try? JSON(document: Indexer.index(Data(bytes), maximumDepth: .max), index: 0)) ?? .null
    }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByStringLiteral {
    /// Makes an object with its members in the literal's order.
    public init(dictionaryLiteral members: (String, JSON)...) { self.init(object: members) }

    /// Makes a string.
    public init(stringLiteral value: String) { self.init(Optional(value)) }
}
