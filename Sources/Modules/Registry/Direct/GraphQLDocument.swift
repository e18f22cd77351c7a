import Text

/// The little that has to be known of a GraphQL query before it is sent.
package struct GraphQLDocument {
    /// Whether no operation in it is a mutation.
    package private(set) var onlyReads: Bool = true
    package private(set) var variables: Set<String> = []
    /// For each argument, the outermost place where it is given, and the variable that it gets there, if any.
    private var arguments: [String: (depth: Int, variable: String?)] = [:]

    package init(_ text: String) {
        var rest = Array(text.utf8)[...]
        var depth = 0
        var startsDefinition = true
        while let byte = rest.first {
            switch Unicode.Scalar(byte) {
            case "#": rest = rest.drop { $0 != 0x0A && $0 != 0x0D }
            case "\"": Self.skipString(in: &rest)
            case "{", "(":
                depth += 1
                rest.removeFirst()
            case "}", ")":
                depth = max(depth - 1, 0)
                startsDefinition = depth == 0 && rest.first == UInt8(ascii: "}")
                rest.removeFirst()
            case "$":
                rest.removeFirst()
                variables.insert(Self.takeName(from: &rest))
            case _ where byte.isLetterOrDigit:
                let name = Self.takeName(from: &rest)
                if name == "mutation", depth == 0, startsDefinition { onlyReads = false }
                startsDefinition = false
                noteArgument(name, before: rest, depth: depth)
            default: rest.removeFirst()
            }
        }
    }

    /// The variable that the query gives to an argument such as `after`.
    func variable(givenTo argument: String) -> String? { arguments[argument]?.variable }

    /// Whether the outermost list is asked for from its end.
    var asksForLast: Bool { arguments["last"]?.depth ?? .max < arguments["first"]?.depth ?? .max }

    private mutating func noteArgument(_ name: String, before rest: ArraySlice<UInt8>, depth: Int) {
        let afterName = rest.drop { $0 <= 0x20 }
        guard afterName.first == UInt8(ascii: ":"), depth < arguments[name]?.depth ?? .max else { return }
        var value = afterName.dropFirst().drop { $0 <= 0x20 }
        arguments[name] = (depth, value.popFirst() == UInt8(ascii: "$") ? Self.takeName(from: &value) : nil)
    }

    private static func takeName(from rest: inout ArraySlice<UInt8>) -> String {
        let name = rest.prefix { $0.isLetterOrDigit || $0 == UInt8(ascii: "_") }
        rest.removeFirst(name.count)
        return String(decoding: name, as: UTF8.self)
    }

    /// In a block string, a backslash escapes only the three quotes.
    private static func skipString(in rest: inout ArraySlice<UInt8>) {
        let isBlock = rest.starts(with: #"""""#.utf8)
        let quote = Array(rest.prefix(isBlock ? 3 : 1))
        rest.removeFirst(quote.count)
        while !rest.isEmpty, !rest.starts(with: quote) {
            let escapes = rest.first == UInt8(ascii: "\\") && (!isBlock || rest.dropFirst().starts(with: quote))
            rest = rest.dropFirst(escapes ? quote.count + 1 : 1)
        }
        rest = rest.dropFirst(quote.count)
    }
}
