/// Where lines come from, which decides how an error names their place.
package enum Origin: Equatable, Sendable {
    case prompt
    case arguments
    case script(String)
}

extension Origin {
    /// A relative name as it is seen from a script's own folder.
    package func path(beside name: String) -> String {
        guard case .script(let script) = self, !"/~".contains(name.first ?? "/"), let slash = script.lastIndex(of: "/")
        else { return name }
        return script[...slash] + name
    }
}
