import Checker
import Endpoints
import Language
import Networking
import Rows
import Text

/// Hides keys in a typed line, and in messages about it.
package struct KeyMask {
    private let typed: String
    private let values: [String]
    private let scrubber: Scrubber

    init(typed: String, known: [Secret]) {
        self.typed = typed
        values = Script(typed).flatMap(\.line.stages).flatMap(Self.keys).filter { !$0.isEmpty }.sorted {
            $0.count > $1.count
        }
        scrubber = Scrubber(known.map { Credential($0, in: .bearer) })
    }

    /// A typed key becomes as many stars, so that what stands after it keeps its column.
    package func hide(in text: String) -> String {
        // Escapes or a continuation inside a key make its spelling differ from its value.
        // Such a key cannot be found, so only the line's first word is shown.
        let hasRespeltKey = values.contains { !typed.contains($0) }
        let isTheLine = typed.contains(text)
        if hasRespeltKey, isTheLine { return String(text.prefix { !$0.isWhitespace }) + " …" }
        return scrubber.scrub(values.reduce(text) { Self.starring($1, in: $0, isTheLine: isTheLine) })
    }

    /// A short key would turn up inside honest words. It is hidden only where it stands as a value.
    private static func starring(_ key: String, in text: String, isTheLine: Bool) -> String {
        let stars = String(repeating: "*", count: key.unicodeScalars.count)
        guard key.utf8.count < Scrubber.shortestKey else { return text.replacing(key, with: stars) }
        var result = text
        for range in text.ranges(of: key).reversed() {
            let before = text[..<range.lowerBound].last
            let after = text[range.upperBound...].first
            let startsValue = before.map { "=:/'\"`".contains($0) || (isTheLine && $0.isWhitespace) } == true
            if startsValue, after?.isLetter != true, after?.isNumber != true {
                result.replaceSubrange(range, with: stars)
            }
        }
        return result
    }

    private static func keys(in stage: Stage) -> [String] {
        if case .program(let command, _) = stage {
            return command.split { "'\"".contains($0) }.flatMap { headerKeys(String($0)) + pairKeys(String($0)) }
        }
        // An expansion holds no key itself, and cuts the text around it in two.
        let words = Array(
            stage.words.map { $0.text { _ in "\n" } }.drop { ["each", "sync"].contains($0.lowercased()) })
        let found: [String]
        switch words.first?.lowercased() {
        case "where", "assert": found = []
        case "define":
            // The line after `as` is one word.
            let inner = Script(words.dropFirst().last ?? "").flatMap(\.line.stages).flatMap(keys)
            found = inner + words.dropLast().flatMap(pairKeys)
        case "auth":
            // Whatever follows the module may be a key that was typed in the wrong place.
            let rest = words.dropFirst(3)
            let profile = rest.firstIndex(of: "--profile").map { [$0, $0 + 1] } ?? []
            let isLogin = words.dropFirst().first?.lowercased() == "login"
            found = rest.indices.filter { !profile.contains($0) }.map { words[$0] }.filter { word in
                !Option.all.contains { $0.spelling == word }
                    && !(isLogin && ["flow=", "scopes=", "client_id=", "username="].contains(where: word.hasPrefix))
            }
        case "let":
            let sides = words.dropFirst().joined(separator: "\n").split(separator: "=", maxSplits: 1)
            found = sides.count == 2 && String(sides[0]).namesASecret ? [String(sides[1])] : words.flatMap(pairKeys)
        case "curl":
            // What follows -u or -b is a password or cookies.
            let marked = zip(words, words.dropFirst()).filter { option, _ in
                option.wholeMatch(of: /--user|--cookie|--oauth2-bearer|-[sSLivf]*[ub]/) != nil
            }.map(\.1)
            let attached =
                words.compactMap { $0.wholeMatch(of: /-[ub](.+)/).map { String($0.1) } }
                + words.filter { $0.hasPrefix("-H") }.flatMap { headerKeys(String($0.dropFirst(2))) }
            found =
                marked + attached + words.flatMap(headerKeys)
                + words.flatMap { pairKeys("?" + $0) + pairKeys($0) + memberKeys($0) }
        default:
            found = words.flatMap(pairKeys) + headerKeys(among: words) + words.flatMap(memberKeys)
        }
        return found.flatMap { $0.split(separator: "\n") }.map { $0.trimmed }
            .filter { !["bearer", "basic", "token"].contains($0.lowercased()) }
    }

    /// A header whose quotes were forgotten runs on to the next option.
    private static func headerKeys(among words: [String]) -> [String] {
        words.indices.flatMap { position -> [String] in
            let isOption = words[position].hasPrefix("--h") || words[position] == "-H"
            let inline = words[position].split(separator: "=", maxSplits: 1).dropFirst().map(String.init)
            let rest = words[(position + 1)...].prefix { !$0.hasPrefix("-") }
            return isOption ? headerKeys((inline + rest).joined(separator: "\n")) : []
        }
    }

    private static func headerKeys(_ text: String) -> [String] {
        let name = text.prefix { $0 != ":" && $0 != "=" && !$0.isWhitespace }
        return String(name).namesASecret ? [String(text[name.endIndex...].dropFirst())] : []
    }

    /// The values of `"name": "value"` in JSON.
    private static func memberKeys(_ word: String) -> [String] {
        guard word.utf8.contains(UInt8(ascii: "\"")) else { return [] }
        return word.matches(of: /"([^"]{1,40})"\s*:\s*"([^"]+)"/).filter { String($0.1).namesASecret }.map {
            String($0.2)
        }
    }

    /// The values of `name=value` in a parameter, an option or a URL, and a URL's password.
    private static func pairKeys(_ word: String) -> [String] {
        let text = word.hasPrefix("--") ? String(word.drop { $0 != "=" }.dropFirst()) : word
        let pairs = text.contains("?") ? text.split { "?&".contains($0) } : [text[...]]
        let authority = text.split(separator: "://").dropFirst().first?.prefix { $0 != "/" } ?? ""
        let user = authority.lastIndex(of: "@").map { [String(authority[..<$0])] } ?? []
        return user
            + pairs.compactMap { pair in
                let sides = pair.split(separator: "=", maxSplits: 1)
                return sides.count == 2 && String(sides[0]).namesASecret ? String(sides[1]) : nil
            }
    }
}
