import Endpoints
import Essentials
import Language
import ModuleKit
import Text

/// A checked value, and where it was typed.
struct Operand {
    let name: String
    let text: String
    let span: Span?

    /// For a value of the kind `count`.
    var number: Int { Int(text) ?? .max }
}

/// The values of a call, expanded and checked against their kinds.
struct Operands {
    let call: Call
    private(set) var values: [Operand] = []
    private(set) var warnings: [String] = []

    /// A binding for which `expand` gives `nil` is passed over, which lets a script be checked before it runs.
    init(_ call: Call, today: () -> Day, expand: (Word) throws -> String?) throws {
        self.call = call
        warnings = call.likelySlips
        for binding in call.bindings {
            let texts = try binding.words.compactMap { word in
                try expand(word).map { text in
                    let isPhrase =
                        binding.parameter.position == .words(phrases: true) && word.isPhrase
                        && text.contains(where: \.isWhitespace)
                    return isPhrase ? "\"" + text + "\"" : text
                }
            }
            if texts.count == binding.words.count { try add(texts.joined(separator: " "), for: binding, today: today) }
        }
        for parameter in call.request?.command.parameters ?? call.verb?.parameters ?? [] {
            guard let text = parameter.defaultValue,
                !call.bindings.contains(where: { $0.parameter.name == parameter.name })
            else { continue }
            try add(text, for: Binding(parameter: parameter, name: parameter.name, words: []), today: today)
        }
    }

    subscript(name: String) -> Operand? { values.first { $0.name == name } }

    func all(_ name: String) -> [Operand] { values.filter { $0.name == name } }

    /// The value of a parameter that is required, which the binder has seen to.
    func required(_ name: String) -> Operand { self[name] ?? Operand(name: name, text: "", span: call.span) }

    var arguments: Arguments { Arguments(values.reduce(into: [:]) { $0.append($1.name, $1.text) }) }

    private mutating func add(_ text: String, for binding: Binding, today: () -> Day) throws {
        let parameter = binding.parameter
        let span = binding.words.covering
        do {
            guard !parameter.traits.contains(.inPath) || !["", ".", ".."].contains(text) else {
                throw InvalidArgument(
                    "it is a part of the URL's path, and cannot be \(text.isEmpty ? "empty" : "`\(text)`")")
            }
            let value = binding.name == parameter.name ? try parameter.kind.read(text, today) : text
            values.append(Operand(name: binding.name, text: value, span: span))
            if !binding.words.isEmpty, let warning = parameter.warning?(value) { warnings.append(warning) }
        } catch {
            var failure = Failure(error, at: span)
            failure.message = "\(call.verb == nil ? binding.name : call.name): \(failure.message)"
            throw failure
        }
    }
}
