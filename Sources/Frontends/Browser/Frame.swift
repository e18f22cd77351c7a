import Platform
import Text

/// What is on the screen at one moment: lines of styled pieces.
package struct Frame {
    package enum Look { case plain, heading, faint, selected }

    package typealias Line = [(text: String, look: Look)]

    package var lines: [Line] = []
}

package enum Key: Equatable {
    case letter(Character)
    case up, down, left, right, pageUp, pageDown, home, end, enter, escape, backspace

    /// With `hjkl` taken for the arrows.
    var asMove: Key {
        switch self {
        case .letter("h"): .left
        case .letter("j"): .down
        case .letter("k"): .up
        case .letter("l"): .right
        default: self
        }
    }
}

/// A place in a list of which only a part is on the screen.
struct Scroll {
    private(set) var position: Int = 0
    private(set) var top: Int = 0

    mutating func move(to wanted: Int, among count: Int) { position = max(min(wanted, count - 1), 0) }

    mutating func move(by key: Key, among count: Int, page: Int) {
        let steps: [(Key, Int)] = [
            (.up, -1), (.down, 1), (.pageUp, -page), (.pageDown, page), (.home, -count), (.end, count),
        ]
        move(to: position + (steps.first { $0.0 == key }?.1 ?? 0), among: count)
    }

    /// Scrolls no further than is needed to show the place.
    mutating func visible(among count: Int, room: Int) -> Range<Int> {
        top = max(min(max(top, position - room + 1), position, count - room), 0)
        return top..<min(top + room, count)
    }
}
