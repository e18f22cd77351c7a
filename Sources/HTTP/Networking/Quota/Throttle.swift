import Essentials

/// Finds a server's unstated pace: after a 429, this process spaces its requests out, and closes up again as they get through.
struct Throttle {
    /// How often a read is sent before a rate limit is given up on, where no request has got through yet.
    private static let triesAtFirst: Int = 4
    /// Where some have, the limit is known to be a matter of pace, and pauses may grow to the longest wait.
    private static let triesOnceThrough: Int = 10

    /// Counts the times that it has slowed down. Requests that were sent together are refused together, and count once.
    private(set) var round: Int = 0
    /// The rounds since a request last got through.
    private(set) var refusals: Int = 0
    /// The seconds between requests. A refusal doubles it, and a success takes off a twentieth.
    private var spacing: TimeInterval = 0
    private var nextSlot: Date = .distantPast
    private var hasGotThrough: Bool = false

    var isHopeless: Bool { refusals >= (hasGotThrough ? Self.triesOnceThrough : Self.triesAtFirst) }

    /// Takes the next slot and returns zero, or else returns the seconds until there is one.
    mutating func takeSlot(at now: Date) -> TimeInterval {
        guard nextSlot <= now else { return nextSlot.timeIntervalSince(now) }
        nextSlot = spacing > 0 ? now + spacing : .distantPast
        return 0
    }

    mutating func noteRefusal(inRound sent: Int) {
        guard sent == round else { return }
        round += 1
        refusals += 1
        spacing = min(max(spacing * 2, 0.1), 5)
    }

    mutating func noteSuccess() {
        hasGotThrough = true
        refusals = 0
        spacing = spacing < 0.01 ? 0 : spacing * 0.95
    }

    /// A later request starts afresh.
    mutating func giveUp() { self = Throttle(round: round) }
}

extension Throttle {
    private init(round: Int) {
        self.init()
        self.round = round
    }
}
