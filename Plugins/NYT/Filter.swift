import Endpoints
import Essentials
import JSON
import ModuleKit

/// The `fq` parameter of Article Search, whose field names changed in April 2025.
enum Filter {
    /// Today's names, for completion.
    static let fields: [String] = Set(renamed.values).sorted()

    /// The filter that was typed, narrowed by `desk=`, `section=` and `type=`.
    static func text(for arguments: Arguments) -> String? {
        guard ["desk", "section", "type"].contains(where: { arguments[$0] != nil }) else { return arguments["fq"] }
        let clauses = [("desk", "desk"), ("section", "section.name"), ("type", "typeOfMaterials")].compactMap {
            parameter, field -> String? in
            let values = arguments.all.items.filter { $0.name == parameter }.compactMap(\.value).map(quoted)
            guard let first = values.first else { return nil }
            return field + ":" + (values.count == 1 ? first : "(" + values.joined(separator: ", ") + ")")
        }
        return ([arguments["fq"].map { "(\($0))" }] + clauses).joinedIfAny(" AND ")
    }

    /// An old name is no error to the API: it silently finds nothing.
    @Sendable static func warning(for filter: String) -> String? {
        let stretches = filter.split(separator: "\"", omittingEmptySubsequences: false)
        let unquoted = stride(from: 0, to: stretches.count, by: 2).map { stretches[$0] }.joined(separator: " ")
        let names = unquoted.split(separator: ":", omittingEmptySubsequences: false).dropLast().compactMap { text in
            text.split { !$0.isLetter && $0 != "_" && $0 != "." }.last?.replacing(".contains", with: "")
        }
        let advice = names.map(String.init).map { name in
            renamed[name].map { "\(name) is now \($0)" } ?? (name == "day_of_week" ? "\(name) is gone" : nil)
        }
        return advice.joinedIfAny(", ").map { "fq finds nothing by a name from before April 2025: " + $0 }
    }

    /// The filter syntax escapes quotes and backslashes as JSON does.
    private static func quoted(_ value: String) -> String { JSON(value).description }

    private static let renamed: [String: String] = [
        "news_desk": "desk", "section_name": "section.name", "subsection_name": "subsection.name",
        "type_of_material": "typeOfMaterials", "document_type": "type", "source": "source.vernacular",
        "subject": "timesTag.subject", "persons": "timesTag.person", "organizations": "timesTag.organization",
        "glocations": "timesTag.location", "creative_works": "timesTag.title", "headline": "headline.default",
        "body": "Article.body", "word_count": "Article.wordCount", "web_url": "url", "pub_date": "firstPublished",
        "pub_year": "firstPublished",
    ]
}
