import Essentials
import Platform

/// The escape sequences by which some terminals draw a picture themselves.
enum InlineImage {
    /// The sequence for this terminal, if it has one that takes this file.
    static func sequence(for image: Data, environment: [String: String]) -> String? {
        if ["iTerm.app", "WezTerm", "mintty"].contains(environment["TERM_PROGRAM"])
            || environment["LC_TERMINAL"] == "iTerm2"
        {
            let sequence =
                "\u{1B}]1337;File=inline=1;height=20;size=\(image.count):\(image.base64EncodedString())\u{07}"
            // tmux passes a sequence on only inside one of its own, with each escape doubled.
            return environment["TMUX"] == nil ? sequence : "\u{1B}Ptmux;\u{1B}" + sequence + "\u{1B}\\"
        }
        // kitty's protocol takes PNG but no JPEG, in pieces of at most 4,096 characters.
        guard usesKittyProtocol(environment), image.starts(with: [0x89] + "PNG".utf8) else { return nil }
        let pieceSize = 4096 / 4 * 3  // The bytes that fill a piece in Base64.
        return stride(from: 0, to: image.count, by: pieceSize).map { start in
            let controls = (start == 0 ? "a=T,f=100,r=20," : "") + (start + pieceSize < image.count ? "m=1" : "m=0")
            return "\u{1B}_G\(controls);\(image.dropFirst(start).prefix(pieceSize).base64EncodedString())\u{1B}\\"
        }.joined()
    }

    /// Whether it is worth fetching a picture for this terminal.
    static func isSupported(environment: [String: String]) -> Bool {
        usesKittyProtocol(environment) || sequence(for: Data(), environment: environment) != nil
    }

    private static func usesKittyProtocol(_ environment: [String: String]) -> Bool {
        ["xterm-kitty", "xterm-ghostty"].contains(environment["TERM"])
    }
}
