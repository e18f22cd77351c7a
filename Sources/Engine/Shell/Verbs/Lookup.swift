import ModuleKit

/// The kinds whose values completion has to look up.
enum Lookup: String {
    case path, file, module, topic
    case keptName = "name of results"
    case setting
    case settingValue = "value"

    var kind: Parameter.Kind { Parameter.Kind(rawValue) { text, _ in text } }
}

extension Parameter.Kind {
    static let path: Parameter.Kind = Lookup.path.kind
    static let file: Parameter.Kind = Lookup.file.kind
    static let module: Parameter.Kind = Lookup.module.kind
    static let variableName: Parameter.Kind = .init("name") { text, _ in try text.checkedAsVariableName() }

    static func count(from least: Int) -> Parameter.Kind { .integer(min: least) }
}

extension Parameter {
    /// A verb's positional parameter.
    static func operand(_ name: String, _ kind: Kind, _ summary: String, _ traits: Traits = .required) -> Parameter {
        Parameter(name, kind, summary, position: .positional, traits: traits)
    }
}
