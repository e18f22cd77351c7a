import Endpoints
import Essentials
import ModuleKit

extension Verb {
    static let open: Verb = .init(
        name: "open", summary: "Open rows' links in the browser",
        notes:
            "It uses $BROWSER, else the system's opener; with neither, it prints the link. "
            + "Only http and https are opened.",
        parameters: [.operand("n", .rowNumbers, "A row's number, or a range such as 1-3", .repeatable)],
        examples: ["nyt search congress | open 3", "open 1-2"],
        action: .run { operands, context in
            let links = try context.results().rows(numbered: operands.values).map { number, row, span in
                guard let link = row.link, link.isWeb else {
                    throw Failure.mistake("row \(number) has no http or https link", at: span)
                }
                return link
            }
            try context.browse(links)
        })
}
