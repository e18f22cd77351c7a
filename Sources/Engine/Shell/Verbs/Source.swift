import Essentials
import ModuleKit
import Platform

extension Verb {
    static let source: Verb = .init(
        name: "source", summary: "Run a script in this session", notes: "It shares the results and the variables.",
        parameters: [.operand("file", .file, "The script")],
        examples: ["nyt top | take 3", "transcript news.txt", "source news.txt"],
        check: { operands, check in check.include(operands["file"]?.text) },
        action: .run { operands, context in
            let operand = operands.required("file")
            let session = context.session
            let file = context.file(operand)
            let identity = file.url.resolvingSymlinksInPath().path
            guard !session.openScripts.contains(identity), session.openScripts.count < ScriptRun.depthLimit else {
                throw Failure.mistake(
                    "\(file.path) sources itself, or scripts nest deeper than \(ScriptRun.depthLimit)", at: operand.span
                )
            }
            let text = try file.text()
            let settings = session.settings
            session.workspace = context.workspace
            session.settings = context.settings
            session.transcript.sourcedScriptWrote = false
            session.openScripts.append(identity)
            let outcome = await ScriptRun(session: session, origin: .script(file.path), isWholeSession: false).run(text)
            session.openScripts.removeLast()
            // Options on this line were for this line. Without any, what the script `set` stays.
            if !operands.call.options.isEmpty { session.settings = settings }
            context.workspace = session.workspace
            context.changedNames = true
            context.trace.writes = session.transcript.sourcedScriptWrote
            if outcome.endsSession { throw Stop.exit(outcome.status) }
            if outcome.status != .success { throw Stop.reported(outcome.status) }
        })
}
