import Essentials

/// The process's variables, and the places that they name.
package struct Environment: Sendable {
    package let variables: [String: String]
    package let directories: Directories

    package init(_ variables: [String: String]) {
        self.variables = variables
        directories = Directories(environment: variables)
    }

    /// An empty variable counts as unset.
    package subscript(name: String) -> String? { variables[name].flatMap { $0.isEmpty ? nil : $0 } }

    /// No shell stands between the prompt and a file's name, so `~/` is expanded here.
    package func file(named name: String) -> File {
        File(self["HOME"].flatMap { name.hasPrefix("~/") ? $0 + name.dropFirst() : nil } ?? name)
    }

    /// Whether `PATH` has a program of this name.
    package func hasProgram(_ name: String) -> Bool {
        (self["PATH"] ?? "").split(separator: ":").contains { access($0 + "/" + name, X_OK) == 0 }
    }
}
