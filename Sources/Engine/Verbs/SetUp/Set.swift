import Checker
import Failures
import JSON
import ModuleKit
import Registry
import Rows
import Runtime
import Text

extension Verb {
    static let set: Verb = .init(
        name: "set", summary: "Keep an option for the session, or list them all",
        parameters: [
            .operand(
                "option", .init("setting", shape: .setting), "An option that may stand on a line, without its dashes",
                []),
            .operand("value", .init("value", shape: .settingValue), "Its value; true or false for a flag", []),
        ], traits: .takesOnlyWords, examples: ["set output json", "set no-cache true", "set"],
        plan: { operands, planner in

            var settings = Settings()
            if operands.isComplete { try apply(operands, to: &settings) }
            try planner.requireProfile(settings.profile)

            return .configure { stage, session, _ in
                var settings = session.settings
                try apply(stage.operands, to: &settings)
                if settings.profile != session.settings.profile {
                    try session.accounts.requireProfile(settings.profile)
                }
                if session.keepDryRun(in: &settings) { stage.notices.warn(RunProblem.dryRunStays) }
                session.settings = settings
                guard stage.operands.values.isEmpty else { return .nothing }
                let records = Option.settable.map { option -> JSON in
                    ["name": JSON(option.name), "value": JSON(option.current(session.settings))]
                }
                return .answer(Batch(records: records), shownAs: .listing)
            }
        })

    private static func apply(_ operands: Operands, to settings: inout Settings) throws {
        guard let first = operands["option"] else {
            guard let use = operands.call.options.first(where: { $0.option.name != "output" }) else { return }
            throw Failure(UsageProblem.settingWithDashes, at: use.span, suggestion: "set " + use.option.name)
        }
        let pair = first.text.split(separator: "=", maxSplits: 1).map(String.init)
        let option = try settableOption(named: pair.first?.lowercased() ?? "", at: first.span)
        guard
            let value = operands["value"]?.text ?? pair.dropFirst().first ?? (option.placeholder == nil ? "true" : nil)
        else {
            throw Failure(UsageProblem.optionNeedsValue(option.name, placeholder: option.kind.label), at: first.span)
        }
        do { try option.apply(value, to: &settings) } catch {
            throw Failure(wrapping: error, at: operands["value"]?.span)
        }
    }

    private static func settableOption(named name: String, at span: Span?) throws -> Option {
        if let option = Option.settable.first(where: { $0.name == name }) { return option }
        guard !Option.all.contains(where: { $0.name == name }) else {
            throw Failure(UsageProblem.notSettable(name), at: span)
        }
        throw Failure(
            NameProblem.unknownSetting(name), at: span, suggestion: Option.settable.map(\.name).nearest(to: name))
    }
}
