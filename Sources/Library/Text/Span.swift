/// Where something stands: a line of the source, from 1, and a range of that line's Unicode scalars.
package struct Span: Equatable, Sendable {
    package let line: Int
    package var columns: Range<Int>

    package init(line: Int, columns: Range<Int>) {
        self.line = line
        self.columns = columns
    }
}
