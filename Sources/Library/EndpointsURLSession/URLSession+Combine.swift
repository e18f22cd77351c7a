import Endpoints

#if canImport(Combine)
    @preconcurrency import Combine
    import Endpoints
    import Foundation

    extension URLSession {
        /// A publisher that loads the endpoint for each subscriber, and stops when the subscription is cancelled.
        public func publisher<Value: Sendable>(for endpoint: Endpoint<Value>) -> AnyPublisher<Value, any Error> {
            Deferred {
                var task: Task<Void, Never>?
                let future = Future<Value, any Error> { promise in
                    // A promise may be kept from any thread, but Combine does not mark it as sendable.
                    nonisolated(unsafe) let promise = promise
                    task = self.load(endpoint) { promise($0) }
                }
                return future.handleEvents(receiveCancel: { task?.cancel() })
            }
            .eraseToAnyPublisher()
        }
    }
#endif
