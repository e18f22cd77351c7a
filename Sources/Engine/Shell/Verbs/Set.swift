import JSON
import ModuleKit

extension Verb {
    static let set: Verb = .init(
        name: "set", summary: "Keep an option for the session, or list them all",
        parameters: [
            .operand("option", Lookup.setting.kind, "An option that may stand on a line, without its dashes", []),
            .operand("value", Lookup.settingValue.kind, "Its value; true or false for a flag", []),
        ], traits: .takesOnlyWords, examples: ["set output json", "set no-cache true", "set"],
        check: { operands, _ in
            var settings = Settings()
            if operands.values.count == operands.call.bindings.count { try apply(operands, to: &settings) }
        },
        action: .run { operands, context in
            guard operands.values.isEmpty, operands.call.options.allSatisfy({ $0.option.name == "output" }) else {
                return try apply(operands, to: &context.session.settings)
            }
            let rows = Option.settable.map {
                JSON(object: [("name", JSON($0.name)), ("value", JSON($0.current(context.session.settings)))])
            }
            try context.list(Results(records: rows))
        })

    private static func apply(_ operands: Operands, to settings: inout Settings) throws {
        guard let first = operands["option"] else {
            guard let use = operands.call.options.first(where: { $0.option.name != "output" }) else { return }
            throw Failure.mistake(
                "set takes an option's name without its dashes", at: use.span, suggestion: "set " + use.option.name)
        }
        let pair = first.text.split(separator: "=", maxSplits: 1).map(String.init)
        let name = pair.first?.lowercased() ?? ""
        guard let option = Option.settable.first(where: { $0.name == name }) else {
            let isKnown = Option.all.contains { $0.name == name }
            throw Failure.mistake(
                isKnown ? "--\(name) cannot be set for a session" : "there is no setting `\(name)`", at: first.span,
                suggestion: isKnown ? nil : Option.settable.map(\.name).nearest(to: name))
        }
        guard
            let value = operands["value"]?.text ?? pair.dropFirst().first ?? (option.placeholder == nil ? "true" : nil)
        else {
            throw Failure.mistake("\(name) needs a value: \(option.kind.label)", at: first.span)
        }
        do { try option.apply(value, to: &settings) } catch { throw Failure(error, at: operands["value"]?.span) }
    }
}
