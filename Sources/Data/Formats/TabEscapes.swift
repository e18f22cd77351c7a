/// The bytes that TSV writes as a backslash and a letter.
enum TabEscapes {
    static let all: [(byte: UInt8, letter: UInt8)] = Array(zip("\t\n\r\\".utf8, "tnr\\".utf8))
}
