import Essentials

/// What the layers have to tell the user.
package enum NetworkEvent: Sendable {
    /// Sent about once a second while a rate limit is waited out, and with zero at the end.
    case waiting(secondsLeft: TimeInterval, isFirst: Bool)
    case fromCache(age: TimeInterval, wasRevalidated: Bool)
    /// An answer held a key, and now has the name of its variable instead.
    case hidKey
    /// A stream broke off or was too long, and so is not in the recording.
    case notRecorded
    /// A replay came to the end of a stream that was left early when it was recorded.
    case ranOutOfRecording
    /// Requests differ only in a key, which no recording holds, so only their order says which answer is whose.
    case replayedByTurn(key: String)
    case trace(String)
}
