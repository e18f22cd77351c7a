import Endpoints
import Failures
import JSON
import Language
import ModuleKit
import Rows
import Text

/// A checked value, and where it was typed.
package struct Operand: Sendable {
    package let name: String
    package let value: Parameter.Value
    package let span: Span?

    /// Whether it goes into `Arguments.fields`: JSON, an upload, or a name that the command does not declare.
    var isField: Bool = false

    package var text: String { value.text }
}

/// The values of a call, expanded and checked against their kinds.
package struct Operands: Sendable {
    package let call: Call
    package private(set) var values: [Operand] = []
    package private(set) var warnings: [any Problem]
    /// The options that belong to the verb, by name.
    private var options: [String: Operand] = [:]

    /// A word for which `expand` gives `nil` is passed over, which lets a script be checked before it runs.
    package init(_ call: Call, today: () -> Day, expand: (Word) throws -> String?) throws {
        self.call = call
        warnings = call.warnings
        for binding in call.bindings where !call.has(.expandsItself) {
            guard let text = try Self.text(of: binding, expand: expand) else { continue }
            try add(text, for: binding, today: today)
        }
        // By position, since a loop over the parameters would copy each of them.
        for index in call.parameters.indices where call.parameters[index].defaultValue != nil {
            let parameter = call.parameters[index]
            guard let text = parameter.defaultValue,
                !call.bindings.contains(where: { $0.parameter.name == parameter.name })
            else { continue }
            try add(text, for: Binding(parameter: parameter, name: parameter.name, words: []), today: today)
        }
        for use in call.options where use.option.scope == .verb {
            guard let text = try use.value.map(expand) ?? "true" else { continue }
            let value = try Self.parse(
                text, as: use.option.kind, of: use.option.spelling, at: use.value?.span, today: today)
            options[use.option.name] = Operand(name: use.option.name, value: value, span: use.value?.span ?? use.span)
        }
    }

    package subscript(name: String) -> Operand? { values.first { $0.name == name } }

    package func all(_ name: String) -> [Operand] { values.filter { $0.name == name } }

    /// The value of a parameter that is required, which the binder has seen to.
    package func required(_ name: String) -> Operand {
        self[name] ?? Operand(name: name, value: Parameter.Value(""), span: call.span)
    }

    package func option(_ name: String) -> Operand? { options[name] }

    package func hasFlag(_ name: String) -> Bool { options[name]?.value.isTrue == true }

    /// Whether every value is known. While a script is checked, those with an expansion are not.
    package var isComplete: Bool { values.count >= call.bindings.count }

    package var arguments: Arguments {
        var arguments = Arguments(values.reduce(into: [:]) { if !$1.isField { $0.append($1.name, $1.text) } })
        arguments.fields = values.filter(\.isField).map { ($0.name, $0.value) }
        return arguments
    }

    private static func text(of binding: Binding, expand: (Word) throws -> String?) throws -> String? {
        var joined = ""
        for (position, word) in binding.words.enumerated() {
            guard let text = try expand(word) else { return nil }
            if position > 0 { joined += " " }
            let keepsQuotes = binding.parameter.position == .words(phrases: true) && word.isPhrase
            joined += keepsQuotes && text.contains(where: \.isWhitespace) ? "\"" + text + "\"" : text
        }
        return joined
    }

    private mutating func add(_ text: String, for binding: Binding, today: () -> Day) throws {
        let parameter = binding.parameter
        let span = binding.words.covering
        // A message about a verb's own operand names the verb; any other names the parameter.
        let belongsToVerb = !call.isRequest || (call.verb != nil && !binding.isFree)
        let owner = belongsToVerb ? call.name : binding.name
        guard binding.form == .text, !binding.isFree else {
            let value = try Self.field(text, form: binding.form, of: owner, at: span)
            return values.append(Operand(name: binding.name, value: value, span: span, isField: true))
        }
        guard !parameter.traits.contains(.inPath) || !["", ".", ".."].contains(text) else {
            throw Failure(UsageProblem.badPathPart(text), at: span).within(.value(of: owner))
        }
        // A member's kind is not its object's.
        let kind = binding.name == parameter.name ? parameter.kind : .text
        let value = try Self.parse(text, as: kind, of: owner, at: span, today: today)
        values.append(Operand(name: binding.name, value: value, span: span))
        if !binding.words.isEmpty, let warning = parameter.warning?(value.text) {
            warnings.append(UsageWarning.fromModule(warning))
        }
    }

    private static func field(_ text: String, form: Binding.Form, of owner: String, at span: Span?) throws
        -> Parameter.Value
    {
        guard form == .json else { return Parameter.Value(text, meaning: form == .upload ? .upload : .text) }
        do {
            return Parameter.Value(text, meaning: .json(try JSON(parsing: text)))
        } catch {
            let reason = "after := comes JSON, in single quotes if it has quotes itself; \(owner)= sends text"
            throw Failure(wrapping: InvalidArgument(reason), at: span)
        }
    }

    private static func parse(
        _ text: String, as kind: Parameter.Kind, of owner: String, at span: Span?, today: () -> Day
    )
        throws -> Parameter.Value
    {
        do { return try kind.parse(text, today) } catch {
            throw Failure(wrapping: error, at: span).within(.value(of: owner))
        }
    }
}
