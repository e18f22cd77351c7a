import JSON

extension JSON {
    /// The value as people read it: a list with commas between, and nothing for what is empty.
    package var display: String {
        switch kind {
        case .array: elements.lazy.map(\.display).filter { !$0.isEmpty }.joined(separator: ", ")
        case .object: isEmpty ? "" : description
        default: scalar ?? ""
        }
    }
}
