import Failures
import YAML

/// A mistake in a manifest or an API description, with its file.
package struct PluginError: FailureConvertible {
    package let place: String
    package let message: String
    package let suggestion: String?

    package var failure: Failure { Failure(SystemProblem.malformed("\(place): \(message)"), suggestion: suggestion) }

    package init(_ error: DocumentError, in file: String) {
        place = "\(file):\(error.line)"
        message = error.message
        suggestion = error.suggestion
    }

    package init(_ message: String, in file: String) {
        place = file
        self.message = message
        suggestion = nil
    }
}
