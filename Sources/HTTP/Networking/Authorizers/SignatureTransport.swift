import Endpoints
import Essentials
import Platform
import Text

/// Signs a request with AWS Signature 4. It stands below the retries, so each is signed anew.
///
/// Some versions of libcurl do not sort the query for the signature, so its own signing is not used.
package struct SignatureTransport: Transport {
    let next: any Transport
    let clock: any WallClock

    package func send(_ request: Request) async throws -> Response {
        try await next.send(Self.signed(request, at: clock.now))
    }

    /// The secret of such a credential is the key's id, the key and any session token, a line each.
    package static func signed(_ request: Request, at now: Date) -> Request {
        guard let credential = request.credentials.first(where: { $0.place.signature != nil }),
            let (service, region) = credential.place.signature,
            case let parts = credential.secret.value.split(separator: "\n").map(String.init), parts.count >= 2
        else { return request }
        let stamp = now.ISO8601Format().replacing("-", with: "").replacing(":", with: "")
        let scope = [String(stamp.prefix(8)), region, service, "aws4_request"]
        let payload = request.parts.isEmpty ? Digest.sha256(request.body ?? Data()) : "UNSIGNED-PAYLOAD"
        var signed = request
        signed.credentials =
            request.credentials.filter { $0 != credential }
            + parts.dropFirst(2).map {
                Credential(Secret($0, name: "AWS_SESSION_TOKEN"), in: .header("X-Amz-Security-Token"))
            }
        signed.headers["Host"] =
            request.headers["Host"] ?? (request.url.host() ?? "") + (request.url.port.map { ":\($0)" } ?? "")
        signed.headers["X-Amz-Date"] = stamp
        if service == "s3" { signed.headers["X-Amz-Content-Sha256"] = payload }
        let headers = signed.authorizedHeaders.fields.map {
            ($0.name.lowercased(), $0.value.split(separator: " ").joined(separator: " "))
        }
        .filter { $0.0 == "host" || $0.0.hasPrefix("x-amz-") }.sorted(by: <)
        let names = headers.map(\.0).joined(separator: ";")
        let canonical = [
            "\(request.method)", path(of: request.url, for: service), query(of: signed.authorized().url),
            headers.map { "\($0):\($1)\n" }.joined(), names, payload,
        ]
        let text = [
            "AWS4-HMAC-SHA256", stamp, scope.joined(separator: "/"),
            Digest.sha256(canonical.joined(separator: "\n").utf8),
        ].joined(separator: "\n")
        let signature = (scope + [text]).reduce(Array(("AWS4" + parts[1]).utf8)) {
            Digest.hmacSHA256(Array($1.utf8), key: $0)
        }.hexadecimal
        var authorization = Credential(
            Secret(
                "AWS4-HMAC-SHA256 Credential=\(parts[0])/\(scope.joined(separator: "/")), SignedHeaders=\(names), Signature=\(signature)",
                name: "AWS_SIGNATURE"), in: .header("Authorization"))
        authorization.mayBeFilter = true
        signed.credentials.append(authorization)
        return signed
    }

    /// S3 takes each part encoded once, and the other services twice.
    private static func path(of url: URL, for service: String) -> String {
        let sent = url.path(percentEncoded: true)
        return sent.isEmpty ? "/" : (service == "s3" ? sent.percentDecoded ?? sent : sent).percentEncoded(keeping: "/")
    }

    private static func query(of url: URL) -> String {
        url.queryItems.items.map { ($0.name.percentEncoded(), ($0.value ?? "").percentEncoded()) }.sorted(by: <).map {
            $0 + "=" + $1
        }.joined(separator: "&")
    }
}
