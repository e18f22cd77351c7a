import CPlatform
import Essentials

/// The size of a terminal, in cells.
package struct Terminal: Sendable {
    package let width: Int
    package let height: Int

    package init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    package init?(_ descriptor: Descriptor) {
        var size = winsize()
        guard terminal_size(descriptor.number, &size) == 0 else { return nil }
        self.init(width: size.ws_col > 0 ? Int(size.ws_col) : 80, height: size.ws_row > 0 ? Int(size.ws_row) : 24)
    }

    /// Makes the C library's character type UTF-8, once. Under `LC_ALL=C`, libedit would drop 寿司 as it is typed.
    package static func useUTF8() { _ = isUTF8 }

    private static let isUTF8: Bool = ["", "C.UTF-8", "en_US.UTF-8"].contains { (name: String) in
        setlocale(LC_CTYPE, name) != nil && String(cString: nl_langinfo(nl_item(CODESET))) == "UTF-8"
    }
}

extension Unicode.Scalar {
    /// The cells that the scalar takes on a terminal.
    package var width: Int {
        guard !isASCII else { return 1 }
        Terminal.useUTF8()
        let width = wcwidth(wchar_t(value))
        return width < 0 ? 1 : Int(width)
    }
}
