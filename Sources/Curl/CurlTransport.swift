import CCurl
import Endpoints
import Foundation
import Networking
import Synchronization

/// Sends requests through libcurl, which brings connection reuse, compression, TLS verification and the proxy variables.
package struct CurlTransport: Transport {
    private let limits: TransferLimits

    package init(limits: TransferLimits) { self.limits = limits }

    package func send(_ request: Request) async throws -> Response {
        let wire = request.authorized()
        guard wire.url.isWeb, wire.headers.fields.allSatisfy(\.isValid),
            Headers.Field(name: "\(wire.method)", value: "").isValid
        else { throw TransportError(.unusable, "the request's address, method or headers cannot be sent") }
        let id = UUID()
        var response = try await withTaskCancellationHandler {
            try await withCheckedThrowingContinuation { continuation in
                MultiLoop.shared.submit(.start(id, wire, limits, continuation))
                // The handler may have run before there was anything to cancel.
                if Task.isCancelled { MultiLoop.shared.submit(.cancel(id)) }
            }
        } onCancel: {
            MultiLoop.shared.submit(.cancel(id))
        }
        response.url = request.url
        return response
    }
}

/// The thread that owns the multi handle and every transfer. Other threads only leave it orders and wake it.
private final class MultiLoop: Sendable {
    enum Order: Sendable {
        case start(UUID, Request, TransferLimits, CheckedContinuation<Response, any Error>)
        case cancel(UUID)
    }

    static let shared: MultiLoop = MultiLoop()

    /// Other threads pass this only to `curl_multi_wakeup`, which libcurl allows.
    private nonisolated(unsafe) let multi: UnsafeMutableRawPointer?
    private let orders: Mutex<[Order]> = Mutex([])

    private init() {
        curl_global_init(Int(CURL_GLOBAL_DEFAULT))
        multi = curl_multi_init()
        Thread.detachNewThread { self.run() }
    }

    func submit(_ order: Order) {
        orders.withLock { $0.append(order) }
        curl_multi_wakeup(multi)
    }

    private func run() {
        // Signals are for the main thread, where they interrupt the line editor.
        var signals = sigset_t()
        sigfillset(&signals)
        pthread_sigmask(SIG_BLOCK, &signals, nil)
        var transfers: [UUID: Transfer] = [:]
        while true {
            for order in orders.withLock({ exchange(&$0, with: []) }) {
                switch order {
                case .start(let id, let request, let limits, let continuation):
                    transfers[id] = Transfer(request, limits: limits, in: multi, continuation: continuation)
                case .cancel(let id):
                    transfers.removeValue(forKey: id)?.abandon(CancellationError())
                }
            }
            advance(&transfers)
            let patience = transfers.values.map(\.patienceLeft).min() ?? .infinity
            curl_multi_poll(multi, nil, 0, Int32(min(max(patience, 0), 60) * 1000) + 1, nil)
        }
    }

    private func advance(_ transfers: inout [UUID: Transfer]) {
        var count: Int32 = 0
        curl_multi_perform(multi, &count)
        while let message = curl_multi_info_read(multi, &count)?.pointee {
            guard message.msg == CURLMSG_DONE,
                let position = transfers.firstIndex(where: { $1.easy == message.easy_handle })
            else { continue }
            transfers.remove(at: position).value.finish(message.data.result)
        }
        for (id, transfer) in transfers where transfer.patienceLeft <= 0 {
            transfers.removeValue(forKey: id)?.abandon(TransportError.silence(after: transfer.limits.timeout))
        }
    }
}
