import Checker
import Endpoints
import Essentials
import Failures
import ModuleKit
import Platform
import Rows
import Runtime

extension Verb {
    static let image: Verb = .init(
        name: "image", summary: "Draw a row's pictures",
        notes:
            "It draws with chafa, else by the inline-image protocol of iTerm2, WezTerm or kitty; otherwise it opens them.",
        parameters: [.operand("n", .rowNumbers, "A row's number", [])], examples: ["nyt search congress | image 1"],
        action: .reachOut { stage, effects in
            let rows = try await stage.input.all(.anyRows).rows(numbered: stage.operands.values)
            let pictures = try rows.flatMap { number, row, span in
                let pictures = row.pictures.filter(\.isWeb)
                guard !pictures.isEmpty else { throw Failure(RowProblem.rowLacks("picture", row: number), at: span) }
                return pictures
            }
            try effects.require(.startProgram)
            var sequences: [String] = []
            var undrawn: [URL] = []
            for picture in pictures {
                if let sequence = try await draw(picture, through: effects) {
                    sequences.append(sequence)
                } else {
                    undrawn.append(picture)
                }
            }
            if !undrawn.isEmpty { stage.notices.noteAtPrompt("This terminal draws no pictures without `chafa`.") }
            let browsed = try undrawn.isEmpty ? .nothing : effects.browse(undrawn, telling: stage.notices)
            return sequences.joined().isEmpty ? browsed : .text(.bytes(Data(sequences.joined().utf8)))
        })

    /// Returns what the terminal must be sent to show the picture, or `nil` if there is no way to draw it.
    private static func draw(_ picture: URL, through effects: Effects) async throws -> String? {
        let variables = effects.environment.variables
        let hasChafa = effects.environment.hasProgram("chafa")
        guard hasChafa || (effects.terminal != nil && InlineImage.isSupported(environment: variables)) else {
            return nil
        }
        let image = try await effects.load(picture) { $0.body }
        guard hasChafa else { return InlineImage.sequence(for: image, environment: variables).map { $0 + "\n" } }
        // At most 80 by 24 cells, with a few lines left for the prompt. chafa draws the picture itself.
        let width = min(effects.terminal?.width ?? 80, 80)
        let height = min(max((effects.terminal?.height ?? 24) - 4, 4), 24)
        let size = "\(width)x\(height)"
        return try effects.run(Program("chafa --size \(size) -", input: Array(image), environment: variables)).status
            == 0
            ? "" : nil
    }
}
