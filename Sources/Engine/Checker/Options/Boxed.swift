/// Keeps a value behind one reference, so that copying its owner need not count a reference for each of its strings.
@propertyWrapper
package indirect enum Boxed<Value: Sendable>: Sendable {
    case holding(Value)

    package init(wrappedValue: Value) { self = .holding(wrappedValue) }

    package var wrappedValue: Value {
        get {
            switch self {
            case .holding(let value): value
            }
        }
        set { self = .holding(newValue) }
    }
}
