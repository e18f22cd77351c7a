import Checker
import Essentials
import Failures
import JSON
import Platform
import Rows
import Runtime
import Synchronization

/// `apish --mcp`: answers the Model Context Protocol's messages, in all five revisions.
package final class AssistantServer: Sendable {
    private static let callLimit: Int = 32

    private let tools: Tools
    private let serverInfo: JSON
    private let output: Mutex<@Sendable ([UInt8]) -> Void>
    /// The calls that are running, by their ids as JSON.
    private let running: Mutex<[String: Task<JSON?, Never>]> = .init([:])

    package init(host: HostSystem, settings: Settings, write: @escaping @Sendable ([UInt8]) -> Void) throws {
        tools = try Tools(host: host, settings: settings)
        serverInfo = ["name": "apish", "version": JSON(host.version)]
        output = Mutex(write)
    }

    /// Serves until the input ends. Calls that are still running then have a second to answer.
    package func serve(_ input: Descriptor) async {
        await withDiscardingTaskGroup { replies in
            for await line in MessageLines.reading(input) where line?.allSatisfy({ $0 <= 0x20 }) != true {
                let pending = start(line)
                replies.addTask { if let reply = await pending() { self.send(reply) } }
            }
            for _ in 0..<100 where !running.withLock(\.isEmpty) { try? await Task.sleep(for: .milliseconds(10)) }
            for call in running.withLock({ Array($0.values) }) { call.cancel() }
        }
    }

    /// Starts on a line at once, so that a cancellation behind it finds its call. The function waits for the reply.
    package func start(_ line: Data?) -> @Sendable () async -> JSON? {
        guard let line else {
            return {
                Message.Fault(code: -32600, message: "a message may have \(MessageLines.sizeLimit >> 20) MB").reply(
                    to: nil)
            }
        }
        guard let json = try? JSON(parsing: line) else { return { Message.Fault.notJSON.reply(to: nil) } }
        guard json.kind == .array, !json.isEmpty else { return start(json) }
        let batch = json.elements.map { start($0) }
        return {
            var replies: [JSON] = []
            for pending in batch { if let reply = await pending() { replies.append(reply) } }
            return replies.isEmpty ? nil : JSON(array: replies)
        }
    }

    private func start(_ json: JSON) -> @Sendable () async -> JSON? {
        do {
            let message = try Message(json)
            guard let id = message.id else {
                let cancelled =
                    message.method == "notifications/cancelled" ? message.parameters["requestId"].description : ""
                running.withLock { $0[cancelled] }?.cancel()
                return { nil }
            }
            try checkVersion(of: message)
            guard message.method == "tools/call" else {
                let reply = reply(to: message, with: try result(of: message))
                return { reply }
            }
            let call = try startCall(message, id: id.description)
            return { await call.value }
        } catch {
            return { error.reply(to: Message.id(in: json)) }
        }
    }

    private func checkVersion(of message: Message) throws(Message.Fault) {
        guard let stated = message.statedVersion else { return }
        guard stated != Message.modernVersion else {
            let capabilities = "io.modelcontextprotocol/clientCapabilities"
            guard message.parameters["_meta"][capabilities].kind == .object else {
                throw .badParameters("_meta lacks " + capabilities)
            }
            return
        }
        let data: JSON = ["supported": JSON(array: [JSON(Message.modernVersion)]), "requested": JSON(stated)]
        throw Message.Fault(code: -32022, message: "this revision is not supported", data: data)
    }

    private func result(of message: Message) throws(Message.Fault) -> [(String, JSON)] {
        let opening: [(String, JSON)] = [
            ("capabilities", ["tools": JSON(object: [])]), ("instructions", JSON(Tools.instructions)),
        ]
        let cacheHints: [(String, JSON)] = [("ttlMs", JSON(0)), ("cacheScope", "private")]
        switch message.method {
        case "initialize":
            let asked = message.parameters["protocolVersion"].text
            let version = Message.legacyVersions.first { $0 == asked } ?? Message.legacyVersions[0]
            return [("protocolVersion", JSON(version)), ("serverInfo", serverInfo)] + opening
        case "server/discover":
            return [("supportedVersions", JSON(array: [JSON(Message.modernVersion)]))] + opening + cacheHints
        case "tools/list":
            guard message.parameters["cursor"].kind == .null else { throw .badParameters("the list has one page") }
            return [("tools", JSON(array: tools.offered.map { $0.definition(serving: tools.moduleNames) }))]
                + cacheHints
        case "ping" where message.statedVersion == nil:
            return []
        default:
            throw Message.Fault(code: -32601, message: "there is no method \(message.method.excerpt(80))")
        }
    }

    private func startCall(_ message: Message, id: String) throws(Message.Fault) -> Task<JSON?, Never> {
        guard let tool = tools.offered.first(where: { $0.rawValue == message.parameters["name"].text }) else {
            throw .badParameters("the tools are \(tools.offered.map(\.rawValue).joined(separator: ", "))")
        }
        let call = running.withLock { running -> Task<JSON?, Never>? in
            guard running[id] == nil, running.count < Self.callLimit else { return nil }
            running[id] = Task {
                defer { self.running.withLock { $0[id] = nil } }
                let answer = await tools.call(
                    tool, with: message.parameters["arguments"], onProgress: progressSender(for: message))
                let content: JSON = ["type": "text", "text": JSON(answer.text)]
                return Task.isCancelled
                    ? nil
                    : reply(
                        to: message, with: [("content", JSON(array: [content])), ("isError", JSON(answer.isError))])
            }
            return running[id]
        }
        guard let call else {
            throw Message.Fault(code: -32600, message: "this id is in use, or \(Self.callLimit) calls are running")
        }
        return call
    }

    /// The protocol wants a number that only rises. A line may have several jobs, so it is the count of reports.
    private func progressSender(for message: Message) -> @Sendable (String) -> Void {
        guard let token = message.progressToken, let id = message.id?.description else { return { _ in } }
        let pace = ReportPace()
        return { [self] text in
            guard running.withLock({ $0[id]?.isCancelled == false }), let number = pace.next() else { return }
            let report: JSON = ["progressToken": token, "progress": JSON(number), "message": JSON(text)]
            send(["jsonrpc": "2.0", "method": "notifications/progress", "params": report])
        }
    }

    private func reply(to message: Message, with result: [(String, JSON)]) -> JSON {
        let isModern = message.statedVersion != nil || message.method == "server/discover"
        let marks: [(String, JSON)] = [
            ("resultType", "complete"), ("_meta", ["io.modelcontextprotocol/serverInfo": serverInfo]),
        ]
        return ["jsonrpc": "2.0", "id": message.id ?? .null, "result": JSON(object: result + (isModern ? marks : []))]
    }

    private func send(_ json: JSON) { output.withLock { $0(Array(json.description.utf8) + [0x0A]) } }
}

/// Lets two reports of progress through in a second.
private final class ReportPace: Sendable {
    private let last: Mutex<(number: Int, time: ContinuousClock.Instant?)> = .init((0, nil))

    func next() -> Int? {
        last.withLock { last in
            guard last.time.map({ $0 + .milliseconds(500) < .now }) != false else { return nil }
            last = (last.number + 1, .now)
            return last.number
        }
    }
}
