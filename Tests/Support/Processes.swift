import Foundation

/// Runs a command line in `/bin/sh`, and returns its exit status.
package func runShell(_ command: String, environment: [String: String]) throws -> Int32 {
    status(of: try spawn(["/bin/sh", "-c", command], environment: environment))
}

/// Runs a program from the `PATH` with nothing on its three streams, and returns its exit status.
package func runSilently(_ words: [String], environment: [String: String]) throws -> Int32 {
    status(of: try spawn(words, environment: environment))
}

func status(of child: pid_t) -> Int32 {
    var status: Int32 = 0
    while waitpid(child, &status, 0) < 0, errno == EINTR {}
    return status & 0x7F == 0 ? status >> 8 : 128 + status & 0x7F
}

/// Starts a program in a session of its own, on `/dev/null`, with no signal blocked or ignored.
func spawn(_ words: [String], environment: [String: String]) throws -> pid_t {
    #if canImport(Darwin)
        var attributes: posix_spawnattr_t?
        var actions: posix_spawn_file_actions_t?
        var newSession = POSIX_SPAWN_SETSID
    #else
        var attributes = posix_spawnattr_t()
        var actions = posix_spawn_file_actions_t()
        var newSession = Int32(0x80)
    #endif
    var none = sigset_t()
    var all = sigset_t()
    var child = pid_t(0)
    sigemptyset(&none)
    sigfillset(&all)
    posix_spawn_file_actions_init(&actions)
    for stream: Int32 in 0...2 { posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) }
    posix_spawnattr_init(&attributes)
    posix_spawnattr_setsigmask(&attributes, &none)
    posix_spawnattr_setsigdefault(&attributes, &all)
    newSession |= POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF
    posix_spawnattr_setflags(&attributes, Int16(newSession))
    let arguments = words.map { strdup($0) }
    let variables = environment.map { strdup("\($0)=\($1)") }
    defer { for text in arguments + variables { free(text) } }
    guard posix_spawnp(&child, words[0], &actions, &attributes, arguments + [nil], variables + [nil]) == 0 else {
        throw POSIXError(.ENOEXEC)
    }
    return child
}
