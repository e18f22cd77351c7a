import Checker
import Runtime

extension Verb {
    static let next: Verb = .init(
        name: "next", summary: "Fetch the next page and add it",
        notes: "Only the new rows print. The earlier ones stay, with their numbers.",
        traits: [.makesResults, .openToAssistants], examples: ["nyt search congress", "next"],
        action: .fetch { _, requester in try await requester.nextPage() })
}
