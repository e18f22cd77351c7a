import Checker
import Language
import Platform
import Registry
import Text

/// A typed line in apish's own spelling, by the table of ``Habits``.
package struct Correction: Sendable {
    /// Patterns are not tried on a longer line, which nobody types from habit.
    private static let longestLine: Int = 400
    private static let mostSteps: Int = 8

    package private(set) var text: String = ""
    /// The first stage that differs.
    package private(set) var stage: String = ""
    /// Whether it can mean only this.
    package private(set) var isCertain: Bool = true
    /// Whether the line as typed would run, and do something else than was meant.
    package private(set) var wouldMislead: Bool = false

    private let modules: [String]
    private let ownNames: [String]

    /// `nil` for a line that shows no such habit.
    package init?(_ line: String, vocabulary: Vocabulary) {
        guard line.utf8.count <= Self.longestLine, !line.contains(where: \.isNewline),
            !line.trimmed.hasPrefix("define ")
        else { return nil }
        (modules, ownNames) = (vocabulary.modules.names, vocabulary.ownNames)
        let typed = StageText.stages(of: line).map(\.trimmed).filter { !$0.isEmpty }
        let spelt = typed.map { respelling(of: $0) }
        guard spelt != typed else { return nil }
        text = spelt.joined(separator: " | ")
        stage = zip(spelt, typed).first(where: !=)?.0 ?? text
    }

    /// Whether a line has any of the marks of a habit that misleads, which spares most lines of a script a closer look.
    package static func mayMislead(_ line: String) -> Bool {
        Array(line.utf8).withUnsafeBytes { bytes in
            [";", "%", "==", "NULL", "None"].contains { bytes.firstOffset(of: ArraySlice($0.utf8), from: 0) != nil }
        }
    }

    /// One habit may lead to another, as `order by a, b` does.
    private mutating func respelling(of stage: String) -> String {
        var stage = stage
        for _ in 0..<Self.mostSteps where isCertain {
            guard let next = step(from: stage) else { break }
            stage = next
        }
        return stage
    }

    private mutating func step(from stage: String) -> String? {
        let start =
            stage.first?.isLetter == true
            ? String(stage.prefix { $0.isLetter || $0 == "_" || $0 == "-" }).lowercased() : ""
        if modules.contains(stage.lowercased()) { return "help " + stage }
        // The name of a module or of the user's own command comes before any habit.
        guard !(modules + ownNames).contains(String(stage.prefix { !$0.isWhitespace }).lowercased()) else { return nil }
        func names(_ list: String) -> Bool {
            list.split(separator: " ", omittingEmptySubsequences: false).contains(start[...])
        }
        for habit in Habits.parts.filter({ names($0.verbs) }).flatMap(\.habits) {
            if let next = taking(habit.respelling(within: stage), for: stage, by: habit) { return next }
        }
        let bare = stage.hasSuffix(";") ? String(stage.dropLast()) : stage
        for habit in Habits.stages.filter({ names($0.starts) }).flatMap(\.habits) {
            if let next = taking(habit.respelling(ofWhole: bare), for: bare, by: habit) { return next }
        }
        return nil
    }

    private mutating func taking(_ next: String?, for stage: String, by habit: Habit) -> String? {
        guard let next, next != stage else { return nil }
        isCertain = isCertain && habit.effect != .hints
        wouldMislead = wouldMislead || habit.effect == .misleads
        return next
    }

    /// Whether a word starts some habit, so that it is no plain slip.
    static func knows(_ word: String) -> Bool {
        Habits.stages.contains { $0.starts.split(separator: " ").contains(word[...]) }
    }
}
