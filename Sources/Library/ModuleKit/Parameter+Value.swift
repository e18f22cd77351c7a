import JSON

extension Parameter {
    /// What sort of thing a kind takes. Checking and completion go by this, never by the kind's label.
    package enum Shape: Sendable {
        case text, choice, number, flag, date, other
        /// A file whose bytes are sent.
        case upload
        // Names that completion has to look up.
        case path, sql, file, module, helpTopic, keptName, setting, settingValue, profile
    }

    /// A checked value: its spelling for an API, and what it means.
    package struct Value: Sendable {
        package enum Meaning: Sendable {
            case text
            case number(ExactNumber)
            case flag(Bool)
            case day(Day)
            case rowNumbers(ClosedRange<Int>)
            /// Typed as `name:=JSON`.
            case json(JSON)
            /// The text is the path of a file to send.
            case upload
        }

        package let text: String
        package let meaning: Meaning

        package init(_ text: String, meaning: Meaning = .text) {
            self.text = text
            self.meaning = meaning
        }

        package var number: Double? { if case .number(let number) = meaning { number.approximation } else { nil } }

        /// A whole number, held within the range of `Int`.
        package var integer: Int? { number.map { Int(text) ?? ($0 < 0 ? .min : .max) } }

        package var isTrue: Bool { if case .flag(true) = meaning { true } else { false } }

        package var isUpload: Bool { if case .upload = meaning { true } else { false } }

        /// The value with the type that JSON gives it.
        package var json: JSON {
            switch meaning {
            case .number: ExactNumber(text)?.json ?? .null
            case .flag(let flag): JSON(flag)
            case .json(let json): json
            case .text, .day, .rowNumbers, .upload: JSON(text)
            }
        }
    }
}
