import Foundation
import Platform
import Support

/// Times commands in turns, and prints medians and their ratios.
struct Bench {
    struct Sample {
        let seconds: Double
        let megabytes: Double
    }

    let scratch = Scratch()
    var environment: [String: String]

    init() {
        environment = [
            "HOME": scratch.path, "PATH": ProcessInfo.processInfo.environment["PATH"] ?? "", "TERM": "xterm",
        ]
    }

    /// The commands whose programs are all installed, by name. A first run warms up, and gives the peak memory.
    func measure(_ title: String, runs: Int, _ all: KeyValuePairs<String, [String]>) throws -> [String: Sample] {
        let commands = all.filter { name, _ in
            name.hasPrefix("apish") || name.split(separator: "+").allSatisfy { has(String($0)) }
        }
        let memory = try commands.map { try peakMemory(of: $0.value) }
        let times = try (0..<runs).map { _ in
            try commands.map { command in try Self.seconds { try run(command.value) } }
        }
        let samples = commands.indices.map { position in
            Sample(seconds: times.map { $0[position] }.median, megabytes: memory[position])
        }
        let figures = zip(commands, samples).map {
            "\($0.key) \(String(format: "%.1f ms, %.0f MB", $1.seconds * 1000, $1.megabytes))"
        }
        print("\(title)\n  \(figures.joined(separator: "; "))")
        return Dictionary(uniqueKeysWithValues: zip(commands.map(\.key), samples))
    }

    func ratio(_ name: String, _ ours: Double?, to theirs: Double?, atMost target: Double) {
        guard let ours, let theirs, theirs > 0, ours > 0 else {
            return print("  \(name): not measured, for want of a program")
        }
        print(
            "  \(name): " + String(format: "%.2f (target %g)", ours / theirs, target)
                + (ours / theirs > target ? " MISSED" : ""))
    }

    func run(_ words: [String]) throws {
        let status = try runSilently(words, environment: environment)
        guard status == 0 else {
            throw CocoaError(.executableLoad, userInfo: [NSLocalizedDescriptionKey: "\(words) gave \(status)"])
        }
    }

    static func seconds(_ work: () throws -> Void) rethrows -> Double {
        try ContinuousClock().measure(work) / .seconds(1)
    }

    private func has(_ program: String) -> Bool { Environment(environment).hasProgram(program) }

    /// Through GNU time, since a child that we start directly would be charged with our own memory.
    private func peakMemory(of words: [String]) throws -> Double {
        try run((has("time") ? ["time", "-f%M", "-o", scratch.path + "/peak"] : []) + words)
        return (scratch.read("peak").flatMap { Double($0.trimmingCharacters(in: .newlines)) } ?? 0) * 1024 / 1e6
    }
}

extension [Double] {
    var median: Double { sorted()[count / 2] }
}
