import Checker
import Failures
import Formats
import Platform
import Runtime
import Text

extension Verb {
    static let transcript: Verb = .init(
        name: "transcript", summary: "Write the session's successful lines as a script",
        notes: "A line that writes to an API, imports a plugin or holds a key becomes a comment, "
            + "and so does any line that needs its results.",
        parameters: [.operand("file", .file, "The script to write")], traits: .staysOutOfTranscript,
        examples: ["nyt top | take 3", "transcript news.txt"],
        plan: { operands, _ in

            if let file = operands["file"], FileFormat(rawValue: File(file.text).lowercasedExtension) != nil {
                throw Failure(SystemProblem.transcriptNamedLikeData, at: file.span)
            }

            return .configure { stage, session, effects in

                let (lines, commented) = session.transcript.script(mask: session.keyMask)
                let file = try effects.replace(fileNamed: stage.operands.required("file").text) { sink in
                    for line in ["#!/usr/bin/env -S apish -f"] + lines { try sink.line(line) }
                }
                file.makeExecutable()
                let comments = commented == 0 ? "" : ", \(commented) of them as comments because of a write or a key"
                let command = "apish \(session.settings.start.isDemo ? "--demo " : "")-f \(file.path)"
                stage.notices.note("Wrote \(lines.count.counted("line"))\(comments). `\(command)` runs them again.")
                return .nothing
            }
        })
}
