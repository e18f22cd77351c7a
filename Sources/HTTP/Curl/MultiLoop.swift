import CCurl
import Dispatch
import Endpoints
import Essentials
import Networking
import Platform
import Synchronization

/// The multi handle and every transfer. One thread at a time drives them; the others only leave it orders.
///
/// That is the loop's own thread, so that a long query stalls no transfer. But while the shell's thread has nothing to
/// do but wait for an answer, it drives them itself, which spares each request two changes of thread.
final class MultiLoop: Sendable {
    enum Order: Sendable {
        case start(Int, Request, TransferLimits, CheckedContinuation<Response, any Error>)
        case cancel(Int)
        /// The reader of a paused stream has caught up.
        case resume(Int)
    }

    private enum Driver { case nobody, awake, asleep }

    private struct Inbox {
        var orders: [Order] = []
        /// The loop's thread starts as the driver, to set libcurl up.
        var driver: Driver = .awake
    }

    static let shared: MultiLoop = .init()

    /// Both belong to the driver. Other threads pass `multi` only to `curl_multi_wakeup`, which libcurl allows.
    private nonisolated(unsafe) var multi: UnsafeMutableRawPointer?
    private nonisolated(unsafe) var transfers: [Int: Transfer] = [:]
    private let inbox: Mutex<Inbox> = .init(Inbox())
    /// Makes the loop's thread the driver.
    private let handOver: DispatchSemaphore = .init(value: 0)
    private let lastID: Atomic<Int> = .init(0)

    private init() {
        startThread { [self] in
            curl_global_init(Int(CURL_GLOBAL_DEFAULT))
            multi = curl_multi_init()
            while true {
                drive { true }
                handOver.wait()
            }
        }
    }

    func makeID() -> Int { lastID.add(1, ordering: .relaxed).newValue }

    func submit(_ order: Order) {
        let needsDriver = inbox.withLock { inbox in
            inbox.orders.append(order)
            // A task may have been cancelled before there was anything to cancel.
            if case .start(let id, _, _, _) = order, Task.isCancelled { inbox.orders.append(.cancel(id)) }
            if inbox.driver == .asleep { curl_multi_wakeup(multi) }
            return exchange(&inbox.driver, with: .awake) == .nobody
        }
        guard needsDriver else { return }
        guard case .start(let id, _, _, _) = order, ThreadExecutor.shell.isCurrent else { return _ = handOver.signal() }
        ThreadExecutor.shell.lendThread(wakingBy: { [self] in curl_multi_wakeup(multi) }) { hasNoJob in
            drive { transfers[id]?.isAwaited == true && hasNoJob() }
        }
    }

    /// Moves the transfers on until there are none. Once `mayStay` is false, it leaves them to the loop's thread.
    private func drive(while mayStay: () -> Bool) {
        while true {
            let (orders, driver) = inbox.withLock { inbox in
                inbox.driver = !inbox.orders.isEmpty ? .awake : transfers.isEmpty ? .nobody : .asleep
                return (exchange(&inbox.orders, with: []), inbox.driver)
            }
            guard driver != .nobody else { return }
            if driver == .asleep {
                guard mayStay() else { return _ = handOver.signal() }
                sleep()
            }
            orders.forEach(carryOut)
            if !transfers.isEmpty { advance() }
        }
    }

    private func sleep() {
        let patience = transfers.values.map(\.patienceLeft).min() ?? .infinity
        curl_multi_poll(multi, nil, 0, Int32(min(max(patience, 0), 60) * 1000) + 1, nil)
        inbox.withLock { $0.driver = .awake }
    }

    private func carryOut(_ order: Order) {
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

    private func advance() {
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
