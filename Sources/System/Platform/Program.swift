import CPlatform
import Essentials

/// A command for `/bin/sh`. Text from elsewhere goes in as `"$1"` or on standard input, never into the command.
package struct Program: Sendable {
    package let command: String
    package let arguments: [String]
    package let input: [UInt8]?
    package let environment: [String: String]

    package init(_ command: String, arguments: [String] = [], input: [UInt8]? = nil, environment: [String: String]) {
        self.command = command
        self.arguments = arguments
        self.input = input
        self.environment = environment
    }

    /// Whether `PATH` has a program of this name.
    package static func exists(_ name: String, environment: [String: String]) -> Bool {
        (environment["PATH"] ?? "").split(separator: ":").contains { access($0 + "/" + name, X_OK) == 0 }
    }

    /// `Process` gives its child a process group of its own, where a pager could not read the terminal.
    func run() throws(FileError) -> Int32 {
        var ends: [Int32] = [-1, -1]
        guard input == nil || pipe(&ends) == 0 else { throw FileError("start", Self.shell) }
        let child = Result { () throws(FileError) in try spawn(pipe: input == nil ? nil : (ends[0], ends[1])) }
        if let input {
            close(ends[0])
            // The program is free to stop reading.
            try? Descriptor(ends[1], file: Self.shell).write(input)
            close(ends[1])
        }
        var status: Int32 = 0
        while try waitpid(child.get(), &status, 0) < 0, errno == EINTR {}
        return exit_status(status)
    }

    private static let shell: File = .init("/bin/sh")

    private func spawn(pipe: (reader: Int32, writer: Int32)?) throws(FileError) -> pid_t {
        #if canImport(Darwin)
            var actions: posix_spawn_file_actions_t?
            var attributes: posix_spawnattr_t?
        #else
            var actions = posix_spawn_file_actions_t()
            var attributes = posix_spawnattr_t()
        #endif
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        if let pipe {
            posix_spawn_file_actions_adddup2(&actions, pipe.reader, STDIN_FILENO)
            for end in [pipe.reader, pipe.writer] { posix_spawn_file_actions_addclose(&actions, end) }
        }
        // This thread blocks every signal and the process ignores some. The child should inherit neither.
        var none = sigset_t()
        var all = sigset_t()
        sigemptyset(&none)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF))
        let words = (["sh", "-c", command, "sh"] + arguments).map { strdup($0) }
        let variables = environment.map { strdup("\($0)=\($1)") }
        defer {
            for text in words + variables { free(text) }
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
        }
        var child: pid_t = 0
        let code = posix_spawn(&child, Self.shell.path, &actions, &attributes, words + [nil], variables + [nil])
        guard code == 0 else { throw FileError("start", Self.shell, code: code) }
        return child
    }
}
