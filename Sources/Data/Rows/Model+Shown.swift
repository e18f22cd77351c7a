import JSON
import ModuleKit

/// A row some of whose values look otherwise in a table than they are, such as a time in milliseconds.
package protocol Presentable {
    var presentedJSON: JSON { get }
}

extension Model {
    package var shownJSON: JSON { (self as? any Presentable)?.presentedJSON ?? json }
}
