import Essentials

extension String {
    /// Decodes bytes in any character set that the C library knows by this name; `nil` if they are not in it.
    package init?(_ data: Data, charset: String) {
        // In the C library, what follows a slash is a flag that would drop what cannot be decoded.
        guard !charset.isEmpty, !charset.contains("/"),
            let converter = iconv_open("UTF-8", Self.standardName(of: charset)),
            Int(bitPattern: converter) != -1
        else { return nil }
        defer { iconv_close(converter) }
        var input = data
        var output = [CChar](repeating: 0, count: 1 << 16)
        var bytes: [UInt8] = []
        let isWhole = input.withUnsafeMutableBytes { source in
            var next = source.baseAddress?.assumingMemoryBound(to: CChar.self)
            var left = source.count
            while left > 0 {
                let isStuck = output.withUnsafeMutableBufferPointer { buffer in
                    var end = buffer.baseAddress
                    var room = buffer.count
                    let hasFailed = iconv(converter, &next, &left, &end, &room) == -1 && errno != E2BIG
                    bytes += UnsafeRawBufferPointer(buffer).dropLast(room)
                    return hasFailed
                }
                if isStuck { return false }
            }
            return true
        }
        guard isWhole else { return nil }
        self.init(decoding: bytes, as: UTF8.self)
    }

    /// Servers that name these sets mean their usual supersets, as browsers assume too.
    private static func standardName(of charset: String) -> String {
        ["shift_jis": "CP932", "x-sjis": "CP932", "windows-31j": "CP932", "gb2312": "GBK"][charset] ?? charset
    }
}
