import Endpoints
import Essentials
import Rows

extension Request {
    /// The request with a multipart body (RFC 7578). One with a file in it is put together as it is sent.
    ///
    /// Any other gets a boundary that is not random, so that a recording matches when it is replayed.
    package func sending(parts: [Part]) -> Request {
        var texts: [(head: String, text: String)] = []
        for part in parts {
            let disposition = "Content-Disposition: form-data; name=\"\(part.name.percentEncoded(keeping: "[] "))\"\r\n"
            switch part.content {
            case .text(let text): texts.append((disposition, text))
            case .json(let text): texts.append((disposition + "Content-Type: application/json\r\n", text))
            case .file:
                var request = self
                request.parts = parts
                return request
            }
        }
        var boundary = "apish-boundary"
        while texts.contains(where: { $0.text.contains(boundary) }) { boundary += "-x" }
        let body = texts.map { "--\(boundary)\r\n\($0.head)\r\n\($0.text)\r\n" }.joined() + "--\(boundary)--\r\n"
        return sending(Data(body.utf8), as: "multipart/form-data; boundary=" + boundary)
    }
}

extension Query {
    var parts: [Request.Part] { items.map { Request.Part(name: $0.name, content: .text($0.value ?? "")) } }
}
