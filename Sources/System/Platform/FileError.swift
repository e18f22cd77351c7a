import Essentials

package struct FileError: Error, CustomStringConvertible {
    package let description: String
    /// The `errno` behind it.
    package let code: Int32

    init(_ verb: String, _ file: File, code: Int32 = errno, reason: String? = nil) {
        self.code = code
        description = "cannot \(verb) \(file.path): \(reason ?? String(cString: strerror(code)).lowercased())"
    }

    package static func notText(_ file: File) -> FileError {
        FileError("read", file, code: EILSEQ, reason: "its encoding is not UTF-8; save it again as UTF-8")
    }

    package static func locked(_ file: File) -> FileError {
        FileError("change", file, code: EWOULDBLOCK, reason: "another process still holds it after --max-wait")
    }

    package static func tooLarge(_ file: File, limit: Int) -> FileError {
        FileError("read", file, code: E2BIG, reason: "it is larger than the limit of \(limit >> 20) MB")
    }
}
