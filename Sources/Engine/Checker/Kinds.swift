import Essentials
import ModuleKit
import Text

/// The kinds of value that verbs and options take.
extension Parameter.Kind {
    package static let path: Parameter.Kind = .init("path", shape: .path)
    package static let file: Parameter.Kind = .init("file", shape: .file)
    package static let profile: Parameter.Kind = .init("profile", shape: .profile)
    package static let module: Parameter.Kind = .init("module", shape: .module)
    package static let keptName: Parameter.Kind = .init("name of results", shape: .keptName)
    package static let variableName: Parameter.Kind = .init("name") { text, _ in try text.checkedAsVariableName() }

    static let encoding: Parameter.Kind = .init(
        "encoding", suggestions: ["windows-1252", "shift_jis", "euc-jp", "gbk", "utf-16"]
    ) { name, _ in
        guard name.isEmpty || String(Data(), charset: name) != nil else {
            throw InvalidArgument("`\(name)` is no encoding that this system knows")
        }
        return name.lowercased()
    }

    /// `3` or `1-3`.
    package static let rowNumbers: Parameter.Kind = .init("row number", shape: .other) { typed, _ in
        try rowNumbers(typed)
    }

    package static let rowNumbersOrPath: Parameter.Kind = .init("row number or path", shape: .path) { typed, _ in
        typed.allSatisfy { $0.isNumber || $0 == "-" } ? try rowNumbers(typed) : Parameter.Value(typed)
    }

    private static func rowNumbers(_ typed: String) throws -> Parameter.Value {
        let ends = typed.withASCIIDigits.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
        guard let first = ends.first ?? nil, let last = ends.last ?? nil, ends.count <= 2, first <= last else {
            throw InvalidArgument("`\(typed)` is not a row's number, or a range such as 1-3")
        }
        return Parameter.Value(typed, meaning: .rowNumbers(first...last))
    }
}

extension Parameter {
    /// A verb's positional parameter.
    package static func operand(_ name: String, _ kind: Kind, _ summary: String, _ traits: Traits = .required)
        -> Parameter
    {
        Parameter(name, kind, summary, position: .positional, traits: traits)
    }
}
