import Failures
import JSON
import Language
import ModuleKit
import Rows

/// An option of apish itself. Parsing, `set`, help and completion all read this one table.
package struct Option: Sendable {
    package enum Scope: Sendable {
        /// Among the program's arguments, on a line, or after `set`.
        case line
        /// Beside one request.
        case request
        /// Among the program's arguments only.
        case start
        /// Beside the verbs that name it.
        case verb
    }

    package let name: String
    package var short: String?
    package let scope: Scope
    package let summary: String
    /// `nil` for a flag.
    package var placeholder: String?
    package var kind: Parameter.Kind = .flag()
    package var current: @Sendable (Settings) -> String = { _ in "" }
    /// Whether an assistant may use it. Without this, it is refused to one.
    package var isOpenToAssistants: Bool = false
    let store: @Sendable (inout Settings, Parameter.Value) throws -> Void

    package var spelling: String { "--" + name }

    var openToAssistants: Option {
        var option = self
        option.isOpenToAssistants = true
        return option
    }

    package func apply(_ text: String, to settings: inout Settings) throws {
        do {
            try store(&settings, kind.parse(text) { Day.current })
        } catch let error as InvalidArgument {
            throw error.failure.within(.value(of: spelling))
        }
    }
}

/// Ways to declare the usual sorts of option.
extension Option {
    typealias Field<Value> = WritableKeyPath<Settings, Value> & Sendable

    static func flag(_ name: String, short: String? = nil, _ scope: Scope, _ field: Field<Bool>, _ summary: String)
        -> Option
    {
        Option(name: name, short: short, scope: scope, summary: summary, current: { "\($0[keyPath: field])" }) {
            $0[keyPath: field] = $1.isTrue
        }
    }

    static func number(
        _ name: String, _ unit: String, _ range: ClosedRange<Double>, _ field: Field<Double>, _ summary: String
    ) -> Option {
        let current: @Sendable (Settings) -> String = { ExactNumber($0[keyPath: field].description)?.canonical ?? "" }
        return Option(
            name: name, scope: .line, summary: summary + " (\(Int(Settings()[keyPath: field])))", placeholder: unit,
            kind: .number(min: range.lowerBound, max: range.upperBound), current: current
        ) { $0[keyPath: field] = $1.number ?? range.lowerBound }
    }

    static func choice<Choice: CaseIterable & RawRepresentable<String> & SendableMetatype>(
        _ name: String, short: String? = nil, _ placeholder: String, _ scope: Scope, _ field: Field<Choice>,
        _ summary: String
    ) -> Option {
        Option(
            name: name, short: short, scope: scope, summary: summary, placeholder: placeholder,
            kind: .choice(Choice.allCases.map(\.rawValue)), current: { $0[keyPath: field].rawValue }
        ) { $0[keyPath: field] = Choice(rawValue: $1.text) ?? $0[keyPath: field] }
    }

    /// An empty value unsets it.
    static func optionalChoice<Choice: CaseIterable & RawRepresentable<String> & SendableMetatype>(
        _ name: String, _ placeholder: String, _ field: Field<Choice?>, _ summary: String
    ) -> Option {
        let choices = Parameter.Kind.choice(Choice.allCases.map(\.rawValue))
        let kind = Parameter.Kind(choices.label, suggestions: choices.suggestions) {
            $0.isEmpty ? "" : try choices.read($0, $1)
        }
        return Option(
            name: name, scope: .line, summary: summary, placeholder: placeholder, kind: kind,
            current: { $0[keyPath: field]?.rawValue ?? "" }
        ) {
            $0[keyPath: field] = Choice(rawValue: $1.text)
        }
    }

    static func file(
        _ name: String, short: String? = nil, _ scope: Scope, _ field: Field<String?>, _ summary: String
    ) -> Option {
        Option(
            name: name, short: short, scope: scope, summary: summary, placeholder: "FILE", kind: .file,
            current: { $0[keyPath: field] ?? "" }
        ) {
            $0[keyPath: field] = $1.text.isEmpty && scope == .line ? nil : $1.text
        }
    }

    static func text(
        _ name: String, short: String? = nil, _ placeholder: String, _ scope: Scope, _ summary: String,
        store: @escaping @Sendable (inout Settings, String) throws -> Void
    ) -> Option {
        Option(
            name: name, short: short, scope: scope, summary: summary, placeholder: placeholder, kind: .text
        ) { try store(&$0, $1.text) }
    }

    /// An option that only some verbs take. They find its value among their operands.
    static func ofVerb(
        _ name: String, _ placeholder: String? = nil, _ kind: Parameter.Kind = .flag(), _ summary: String
    ) -> Option {
        Option(name: name, scope: .verb, summary: summary, placeholder: placeholder, kind: kind) { _, _ in }
    }

    /// The message leaves the text out, since it may be a key.
    static func pair(_ text: String, around mark: Unicode.Scalar, _ form: String) throws -> (String, String) {
        let scalars = text.unicodeScalars
        guard let middle = scalars.firstIndex(of: mark), middle > scalars.startIndex else {
            throw InvalidArgument("write it as \(form)")
        }
        return (String(scalars[..<middle]), String(scalars[middle...].dropFirst()))
    }
}

extension String {
    package func checkedAsVariableName() throws -> String {
        guard isVariableName else {
            throw InvalidArgument("`\(self)` cannot be a name; use letters, digits and _, with no digit first")
        }
        return self
    }
}
