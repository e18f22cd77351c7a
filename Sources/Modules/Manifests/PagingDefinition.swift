import Endpoints
import Essentials
import JSON
import ModuleKit
import Rows
import YAML

/// A command's `paging`.
struct PagingDefinition: Sendable {
    enum Style: String, CaseIterable { case page, offset, cursor, link }

    static let keys: [String] = [
        "style", "parameter", "first", "next", "last", "more", "size", "usual", "largest", "cap", "rough_total",
    ]

    let paging: Paging
    /// The parameters that it names, for a command that does not declare them.
    private(set) var parameters: [ParameterDefinition] = []
    private let style: Style
    private let nextPath: JSONPath?
    private let lastRowPath: JSONPath?
    private let morePath: JSONPath?

    init(_ json: JSON) throws(DocumentError) {
        let section = try Section(json, of: "`paging`", keys: Self.keys)
        style = try section.required("style", section.choice("style"))
        nextPath = try section.path("next")
        lastRowPath = try section.path("last")
        morePath = try section.path("more")
        let name = style == .link ? "" : try section.required("parameter", section.text("parameter"))
        let first =
            try section.value("first", "a small whole number, such as 0 or 1") {
                $0.int.flatMap(UInt16.init(exactly:)).map(Int.init)
            } ?? (style == .page ? 1 : 0)
        let declared: Paging.Style
        switch style {
        case .page, .offset:
            declared = style == .page ? .page(name, first: first) : .offset(name, first: first)
            parameters = [.init(implied: name, .integer(min: first), style == .page ? "The page" : "The first row")]
        case .cursor:
            guard nextPath ?? lastRowPath != nil else {
                throw section.mistake(
                    at: "style", "a cursor needs `next`, its path in the body, or `last`, its path in the last row")
            }
            declared = .cursor(name)
            parameters = [.init(implied: name, .text, "Where to go on from")]
        case .link:
            declared = .link
        }
        let size = try section.text("size")
        let largest = try section.integer("largest", atLeast: 1)
        if let size { parameters.append(.init(implied: size, .integer(min: 1, max: largest), "Rows on a page")) }
        paging = Paging(
            declared, sizeParameter: size, usualSize: try section.integer("usual", atLeast: 1), largestSize: largest,
            cap: try section.integer("cap", atLeast: 1), hasRoughTotal: try section.flag("rough_total") ?? false)
    }

    /// What the declared flag says. Where it is missing, a cursor in the answer decides; the last row's id cannot.
    func hasMore(in body: JSON) -> Bool? {
        guard let flag = morePath.map({ body[path: $0] }) else { return nil }
        return flag.bool ?? flag.int.map { $0 != 0 } ?? (style == .cursor && nextPath == nil ? false : nil)
    }

    /// Where `next` leads to a list, the first answer names all further pages.
    func listedPages(in body: JSON, response: Response) -> PageCursor? {
        let names = style == .link ? nextPath.map { body[path: $0].elements } ?? [] : []
        return PageCursor(links: names.compactMap { $0.text.flatMap { URL(reference: $0, relativeTo: response.url) } })
    }

    /// The cursor or the address of the next page.
    func next(in body: JSON, response: Response, lastRow: JSON?) -> String? {
        guard hasMore(in: body) != false else { return nil }
        let stated = nextPath.map { body[path: $0] } ?? lastRowPath.flatMap { lastRow?[path: $0] }
        guard let stated else { return style == .link ? response.link("next")?.absoluteString : nil }
        guard let text = stated.text, stated.kind != .boolean else { return nil }
        return style == .link ? URL(reference: text, relativeTo: response.url)?.absoluteString : text
    }
}
