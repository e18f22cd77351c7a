import Essentials

/// Stretches of time, which can be searched without trying each.
struct Periods {
    /// In order, and none overlapping another.
    private var stretches: [Range<Date>] = []

    init(_ periods: [Range<Date>]) {
        for period in periods.sorted(by: { $0.lowerBound < $1.lowerBound }) {
            guard let last = stretches.last, period.lowerBound <= last.upperBound else {
                stretches.append(period)
                continue
            }
            stretches[stretches.count - 1] = last.lowerBound..<max(last.upperBound, period.upperBound)
        }
    }

    func contains(_ moment: Date) -> Bool {
        var rest = stretches[...]
        while !rest.isEmpty {
            let middle = rest.startIndex + rest.count / 2
            if rest[middle].contains(moment) { return true }
            rest = moment < rest[middle].lowerBound ? rest[..<middle] : rest[(middle + 1)...]
        }
        return false
    }
}
