/// Where lines come from, which decides how an error names their place.
package enum Origin: Equatable, Sendable {
    case prompt
    case arguments
    case script(String)
}
