import JSON

/// A row some of whose values look otherwise in a table than they are, such as a time in milliseconds.
package protocol Presentable {
    var shownJSON: JSON { get }
}
