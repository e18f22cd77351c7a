import CYaml

/// A mistake in a YAML or JSON file.
package struct DocumentError: Error, Equatable {
    package let line: Int
    package let message: String
    package var suggestion: String?

    package init(line: Int, _ message: String, suggestion: String? = nil) {
        self.line = line
        self.message = message
        self.suggestion = suggestion
    }
}
