import YAML

/// A mistake in a manifest or an API description, with its file.
package struct PluginError: Error {
    package let place: String
    package let message: String
    package let suggestion: String?

    package init(_ error: DocumentError, in file: String) {
        (place, message, suggestion) = ("\(file):\(error.line)", error.message, error.suggestion)
    }

    package init(_ message: String, in file: String) { (place, self.message, suggestion) = (file, message, nil) }
}
