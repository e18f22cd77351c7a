import ModuleKit

package struct ExitStatus: Equatable, Sendable {
    package static let success: ExitStatus = .init(code: 0)
    package static let failure: ExitStatus = .init(code: 1)
    package static let mistake: ExitStatus = .init(code: 2)
    package static let noAnswer: ExitStatus = .init(code: 3)
    package static let refused: ExitStatus = .init(code: 4)
    package static let apiFailed: ExitStatus = .init(code: 5)
    package static let interrupted: ExitStatus = .init(code: 130)

    package static let meanings: [(status: ExitStatus, meaning: String)] = [
        (.success, "Success, also with no rows, or when the reader of the output has gone"),
        (.failure, "A failed assert, or any failure that is not listed here"),
        (.mistake, "A mistake of yours: syntax, a name, a value, a missing key, row or field, or a manifest"),
        (
            .noAnswer,
            "No usable answer: connection, TLS, time-out, redirects, a bad body, a limit passed, not in the recording"
        ),
        (.refused, "The API refused: a 4xx, such an error inside a 200, or a rate limit past --max-wait"),
        (.apiFailed, "The API failed: a 5xx"), (.interrupted, "Interrupted"),
    ]

    package let code: Int32

    package init(code: Int32) { self.code = code }
}
