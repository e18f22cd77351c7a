import Endpoints
import Failures
import Networking
import Text

/// What became of each write of an `each`.
package struct WriteAccount: Problem, Equatable {
    package enum Fate: String, CaseIterable, Sendable {
        case done
        case refused
        /// The server may have carried it out before it failed, or fell silent.
        case unknown = "of unknown fate"
        case notSent = "not sent"

        init<Answer>(_ outcome: Result<Answer, Failure>) {
            guard case .failure(let failure) = outcome else {
                self = .done
                return
            }
            let wasAccepted = (failure.problem as? RequestProblem)?.response?.isSuccess == true
            switch failure.status {
            case .refused: self = .refused
            // Only its answer could not be read.
            case _ where wasAccepted: self = .done
            case .mistake: self = .notSent
            default: self = .unknown
            }
        }
    }

    /// By row.
    package var fates: [Fate]

    init(rowCount: Int) { fates = .init(repeating: .notSent, count: rowCount) }

    /// `17 done (rows 1-17), 1 refused (row 18), …`
    package var wording: Wording {
        let parts = Fate.allCases.map { fate in
            let rows = fates.indices.filter { fates[$0] == fate }.map { $0 + 1 }
            return "\(rows.count.grouped) \(fate.rawValue)"
                + (rows.isEmpty ? "" : " (row\(rows.count == 1 ? "" : "s") \(Self.ranges(of: rows)))")
        }
        return Wording("writes: " + parts.joined(separator: ", "))
    }

    func report(to notices: Notices) {
        guard fates.allSatisfy({ $0 == .done }) else { return notices.warnFirstAfterOutput(self) }
        notices.noteAfterOutput("\(fates.count.counted("write")) done, and none refused, of unknown fate or not sent.")
    }

    private static func ranges(of numbers: [Int]) -> String {
        var runs: [ClosedRange<Int>] = []
        for number in numbers {
            let joined = runs.last?.upperBound == number - 1 ? runs.removeLast().lowerBound : number
            runs.append(joined...number)
        }
        return runs.map { $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)-\($0.upperBound)" }.joined(
            separator: ", ")
    }
}
