import Essentials

/// A time zone: how far its clocks are ahead of UTC at each moment.
package enum Zone: Sendable {
    /// The user's own, as the C library reads it from `TZ` or the system. Foundation takes `TZ=JST-9` for UTC.
    case local
    case fixed(secondsEast: Int)

    package static let utc: Zone = .fixed(secondsEast: 0)

    package func offset(at moment: Date) -> Int {
        if case .fixed(let seconds) = self { return seconds }
        var seconds = time_t(min(max(moment.timeIntervalSince1970, -1e12), 1e12))
        var parts = tm()
        localtime_r(&seconds, &parts)
        return parts.tm_gmtoff
    }

    /// The moment when the clocks show a time, which is given as its seconds since 1970 would be in UTC.
    ///
    /// Of a time that comes twice, this is the first. For one that the clocks skip, it is as long after the jump.
    func seconds(showing seconds: Int) -> Int {
        func date(_ seconds: Int) -> Date { Date(timeIntervalSince1970: TimeInterval(seconds)) }
        let before = offset(at: date(seconds - 86_400))
        let after = offset(at: date(seconds + 86_400))
        guard before != after else { return seconds - before }
        let fitting = [before, after].first { offset(at: date(seconds - $0)) == $0 }
        return seconds - (fitting ?? before)
    }
}
