import ModuleKit
import Platform

extension Parameter {
    /// How usage writes it: `LOGIN`, `WORDS…` or `year=`.
    package var placeholder: String {
        switch position {
        case .named: name + "="
        case .positional: name.uppercased() + (traits.contains(.repeatable) ? "…" : "")
        case .words: "WORDS…"
        }
    }

    package var helpItem: (label: String, value: String) {
        let details = [
            mustBeTyped ? "required" : nil, kind.shape == .text ? nil : kind.label.cut(to: 400),
            traits.contains(.repeatable) ? "repeatable" : nil, traits.contains(.keyed) ? "or \(name)[KEY]=" : nil,
            defaultValue.map { "default " + $0 },
            position.takesWords ? "or \(name)=" : nil,
        ]
        return (
            placeholder,
            [summary.isEmpty ? nil : summary, details.joinedIfAny("; ").map { "[\($0)]" }].joinedIfAny(" ") ?? ""
        )
    }
}

extension [Parameter] {
    /// The positional parameters, then the required names, then the optional ones if they are few.
    package func usage(of owner: String, isShort: Bool = false) -> String {
        let optional = filter { $0.position == .named && !$0.mustBeTyped }
        let shown =
            filter { $0.position != .named } + filter { $0.position == .named && $0.mustBeTyped }
            + (optional.count <= 2 && !isShort ? optional : [])
        let rest = optional.count > 2 && !isShort ? ["[NAME=VALUE…]"] : []
        return ([owner] + shown.map { $0.mustBeTyped ? $0.placeholder : "[\($0.placeholder)]" } + rest).joined(
            separator: " ")
    }
}

extension Signature {
    package var shortUsage: String { usage ?? parameters.usage(of: name, isShort: true) }
    package var fullUsage: String { usage ?? parameters.usage(of: name) }
}

extension Option {
    package var helpItem: (label: String, value: String) {
        ([[short, spelling].joinedIfAny(", "), placeholder].joinedIfAny(" ") ?? "", summary)
    }
}
