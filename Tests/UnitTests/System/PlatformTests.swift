import Foundation
import Platform
import Support
import Testing

@Suite struct PlatformTests {
    @Test(arguments: [
        ("", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"),
        ("abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
        (
            "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
            "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
        ),
    ])
    func sha256MatchesTheStandardsExamples(message: String, digest: String) {
        #expect(Digest.sha256(message.utf8) == digest)
    }

    @Test func aFailedWriteLeavesTheOldFileWhole() throws {
        let scratch = Scratch()
        let file = File(try scratch.write("a.txt", "old"))
        #expect(throws: CancellationError.self) {
            try file.replace { sink in
                try sink.write(Data(count: 200_000))
                throw CancellationError()
            }
        }
        #expect(scratch.files == ["a.txt"])
        #expect(scratch.read("a.txt") == "old")
    }

    @Test func replacingKeepsALinkAndAMode() throws {
        let scratch = Scratch()
        let target = try scratch.write("a.txt", "old")
        chmod(target, 0o640)
        symlink(target, scratch.path + "/link")
        try File(scratch.path + "/link").replace { $0.write("new") }
        #expect(scratch.read("a.txt") == "new")
        #expect(try FileManager.default.attributesOfItem(atPath: target)[.posixPermissions] as? Int == 0o640)
    }

    @Test(arguments: [Data("寿司".utf8), Data("\u{FEFF}寿司".utf8), Data([0xFF, 0xFE, 0xFF, 0x5B, 0xF8, 0x53])])
    func readsTextByItsByteOrderMark(bytes: Data) throws {
        let scratch = Scratch()
        #expect(try File(scratch.write("a.txt", bytes)).text() == "寿司")
    }

    @Test func namesTheCauseOfTextThatIsNotUTF8() throws {
        let scratch = Scratch()
        let file = File(try scratch.write("a.txt", Data([0x7A, 0x6F, 0xEB])))
        #expect(#expect(throws: FileError.self) { try file.text() }?.description.contains("UTF-8") == true)
    }

}
