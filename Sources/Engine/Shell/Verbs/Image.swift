import Endpoints
import Essentials
import ModuleKit
import Platform
import Rendering

extension Verb {
    static let image: Verb = .init(
        name: "image", summary: "Draw a row's pictures",
        notes:
            "It draws with chafa, else by the inline-image protocol of iTerm2, WezTerm or kitty; "
            + "otherwise it opens them.",
        parameters: [.operand("n", .rowNumbers, "A row's number", [])], examples: ["nyt search congress | image 1"],
        action: .run { operands, context in
            let pictures = try context.results().rows(numbered: operands.values).flatMap { number, row, span in
                guard case let pictures = row.pictures.filter(\.isWeb), !pictures.isEmpty else {
                    throw Failure.mistake("row \(number) has no picture", at: span)
                }
                return pictures
            }
            try context.refuseInDryRun()
            for picture in pictures where try await !context.draw(picture) { try context.browse([picture]) }
        })
}

extension Context {
    /// Returns whether there was a way to draw it. No module's key goes with the request.
    fileprivate func draw(_ picture: URL) async throws -> Bool {
        let environment = host.environment
        let terminal = host.console.outputTerminal
        let hasChafa = Program.exists("chafa", environment: environment)
        guard hasChafa || (terminal != nil && InlineImage.isSupported(environment: environment)) else { return false }
        let image = try await makeFetcher().load(picture) { $0.body }
        if hasChafa {
            let size = "\(min(terminal?.width ?? 80, 80))x\(min(max((terminal?.height ?? 24) - 4, 4), 24))"
            return try host.console.run(
                Program("chafa --size \(size) -", input: Array(image), environment: environment)) == 0
        }
        guard let sequence = InlineImage.sequence(for: image, environment: environment) else { return false }
        try printer.write(isPaged: false) { try $0.line(sequence) }
        return true
    }
}
