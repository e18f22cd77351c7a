import Essentials
import JSON
import Platform
import Text

/// Trouble with files, programs and the user's settings.
package enum SystemProblem: Problem {
    case interrupted
    case unexpected(String)
    /// A value that a parameter's kind or a module refuses, in its words.
    case invalid(String)
    case outOfMemory(megabytes: Int)
    case file(FileError)
    /// A mistake in a file's content, as its reader describes it.
    case malformed(String)
    case pastLimit(String)
    case notAFolder(option: String, path: String)
    case notARecording(path: String, reason: String)
    case unknownFileType(among: [String])
    case transcriptNamedLikeData
    case sourcesItself(path: String, depthLimit: Int)
    case programFailed(status: Int32)
    case programGaveNoJSON(reason: String)
    case browserFailed(status: Int32, address: String)
    case damagedStore(path: String)
    case controlCharacterInKey(source: String)
    case malformedRate(variable: String)
    case malformedAddress(variable: String)

    package var status: ExitStatus {
        switch self {
        case .interrupted: .interrupted
        case .unexpected, .programFailed, .programGaveNoJSON, .browserFailed, .damagedStore: .failure
        case .pastLimit, .outOfMemory: .noAnswer
        case .file(let error) where error.code == E2BIG || error.code == EWOULDBLOCK: .noAnswer
        case .file(let error): [ENOENT, ENOTDIR, EISDIR, EILSEQ].contains(error.code) ? .mistake : .failure
        default: .mistake
        }
    }

    package var wording: Wording {
        switch self {
        case .interrupted: "interrupted"
        case .outOfMemory(let megabytes):
            Wording(
                "this needs more than \(megabytes.grouped) MB of memory",
                advice: "Narrow the rows earlier in the line, or raise --max-memory.")
        case .unexpected(let text), .invalid(let text), .malformed(let text), .pastLimit(let text): Wording(text)
        case .file(let error): Wording(error.description)
        case .notAFolder(let option, let path): "\(option): \(path) is no folder"
        case .notARecording(let path, let reason): "cannot replay \(path): \(reason)"
        case .unknownFileType(let endings):
            "the file's name must end in one of \(endings.map { "." + $0 }.joined(separator: ", "))"
        case .transcriptNamedLikeData:
            Wording(
                "a transcript is a script, and this is the name of a data file",
                advice: "End the name in .txt. `save` writes the results.")
        case .sourcesItself(let path, let limit): "\(path) sources itself, or scripts nest deeper than \(limit)"
        case .programFailed(let status): "the program ended with status \(status)"
        case .programGaveNoJSON(let reason): "the program's output is no JSON or JSON Lines: \(reason)"
        case .browserFailed(let status, let address):
            Wording(
                "the browser ended with status \(status), on \(address)", advice: "BROWSER names the program to use.")
        case .damagedStore(let path):
            "\(path) is damaged, or from a later apish; mend it, or remove it and set the keys again"
        case .controlCharacterInKey(let source): "\(source) holds a control character, so it is no key"
        case .malformedRate(let variable): "\(variable) must be like 10/min or 5/s, or off"
        case .malformedAddress(let variable): "\(variable) is no http or https address"
        }
    }
}
