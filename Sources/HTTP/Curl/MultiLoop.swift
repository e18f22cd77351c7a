import CCurl
import Endpoints
import Essentials
import Networking
import Platform
import Synchronization

/// The thread that owns the multi handle and every transfer. Other threads only leave it orders and wake it.
final class MultiLoop: Sendable {
    enum Order: Sendable {
        case start(Int, Request, TransferLimits, CheckedContinuation<Response, any Error>)
        case cancel(Int)
        /// The reader of a paused stream has caught up.
        case resume(Int)
    }

    private struct Inbox {
        var orders: [Order] = []

        var isAsleep: Bool = false
    }

    static let shared: MultiLoop = .init()

    /// Set before the thread first sleeps. Other threads pass it only to `curl_multi_wakeup`, which libcurl allows.
    private nonisolated(unsafe) var multi: UnsafeMutableRawPointer?
    private let inbox: Mutex<Inbox> = .init(Inbox())
    private let lastID: Atomic<Int> = .init(0)

    private init() {
        startThread { self.run() }
    }

    func makeID() -> Int { lastID.add(1, ordering: .relaxed).newValue }

    func submit(_ order: Order) {
        inbox.withLock { inbox in
            inbox.orders.append(order)
            if exchange(&inbox.isAsleep, with: false) { curl_multi_wakeup(multi) }
        }
    }

    private func run() {
        curl_global_init(Int(CURL_GLOBAL_DEFAULT))
        multi = curl_multi_init()
        var transfers: [Int: Transfer] = [:]
        while true {
            let orders = inbox.withLock { inbox in
                inbox.isAsleep = inbox.orders.isEmpty
                return exchange(&inbox.orders, with: [])
            }
            if orders.isEmpty { sleep(watching: transfers) }
            for order in orders { carryOut(order, on: &transfers) }
            if !transfers.isEmpty { advance(&transfers) }
        }
    }

    private func sleep(watching transfers: [Int: Transfer]) {
        let patience = transfers.values.map(\.patienceLeft).min() ?? .infinity
        curl_multi_poll(multi, nil, 0, Int32(min(max(patience, 0), 60) * 1000) + 1, nil)
        inbox.withLock { $0.isAsleep = false }
    }

    private func carryOut(_ order: Order, on transfers: inout [Int: Transfer]) {
        switch order {
        case .start(let id, let request, let limits, let continuation):
            let transfer = Transfer(request, id: id, limits: limits, in: multi, continuation: continuation)
            if transfer.start() { transfers[id] = transfer }
        case .cancel(let id):
            transfers.removeValue(forKey: id)?.abandon(CancellationError())
        case .resume(let id):
            transfers[id]?.resume()
        }
    }

    private func advance(_ transfers: inout [Int: Transfer]) {
        var count: Int32 = 0
        curl_multi_perform(multi, &count)
        while let message = curl_multi_info_read(multi, &count)?.pointee {
            guard message.msg == CURLMSG_DONE,
                let position = transfers.firstIndex(where: { $1.handle.pointer == message.easy_handle })
            else { continue }
            transfers.remove(at: position).value.finish(message.data.result)
        }
        for (id, transfer) in transfers where transfer.patienceLeft <= 0 {
            transfers.removeValue(forKey: id)?.abandon(TransportError.silence(after: transfer.limits.timeout))
        }
    }
}
