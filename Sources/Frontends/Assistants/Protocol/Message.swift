import JSON

/// One JSON-RPC request or notification of the Model Context Protocol.
package struct Message: Sendable {
    /// A reply that is an error of the protocol, not of a tool.
    package struct Fault: Error {
        static let notJSON: Fault = .init(code: -32700, message: "the message is no JSON")
        static let notARequest: Fault = .init(code: -32600, message: "the message is no JSON-RPC request")

        let code: Int
        let message: String
        var data: JSON?

        static func badParameters(_ message: String) -> Fault { Fault(code: -32602, message: message) }

        func reply(to id: JSON?) -> JSON {
            let error = JSON(
                object: [("code", JSON(code)), ("message", JSON(message))] + (data.map { [("data", $0)] } ?? []))
            return id.map { ["jsonrpc": "2.0", "id": $0, "error": error] } ?? ["jsonrpc": "2.0", "error": error]
        }
    }

    /// The revision with no `initialize`, whose every request names it.
    static let modernVersion: String = "2026-07-28"
    /// The revisions that open with `initialize`, newest first.
    static let legacyVersions: [String] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"]

    /// `nil` for a notification.
    let id: JSON?
    let method: String
    let parameters: JSON

    package init(_ json: JSON) throws(Fault) {
        id = Self.id(in: json)
        guard let method = json["method"].text, id != nil || json.member("id") == nil else { throw Fault.notARequest }
        self.method = method
        parameters = json["params"]
    }

    static func id(in json: JSON) -> JSON? {
        json.member("id").flatMap { [.string, .number].contains($0.kind) ? $0 : nil }
    }

    /// The revision that it names itself, as every modern request does.
    package var statedVersion: String? { parameters["_meta"]["io.modelcontextprotocol/protocolVersion"].text }
    package var progressToken: JSON? {
        parameters["_meta"].member("progressToken").flatMap { $0.scalar == nil ? nil : $0 }
    }
}
