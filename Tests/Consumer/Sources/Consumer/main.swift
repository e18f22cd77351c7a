import Endpoints
import EndpointsURLSession
import Foundation
import GitHub
import ModuleKit

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

let server = LoopbackServer { request in
    .json(
        request.path == "/users/mira"
            ? #"{"login":"mira","followers":3}"# : #"{"total":1,"data":[{"id":1,"name":"Sample Point"}]}"#)
}
let base = URL(string: server.url)!

let user = try await URLSession.shared.load(GitHub.user(login: "mira", on: GitHub.service(base: base)))
let page = try await URLSession.shared.load(
    Tides.module.commands[0].endpoint(Arguments(["page": "2"]), Service(base: base)))
print(user.login ?? "", user.followers ?? 0, page.rows.first?.card?.title ?? "", server.requests.map(\.target))

// These two functions are the manual's, which `run` copies into Examples.swift.
let tracker = LoopbackServer { request in
    request.query["page"] == nil
        ? .json(#"[{"id":1,"title":"First"}]"#, headers: ["Link": #"<?page=2>; rel="next""#])
        : .json(#"[{"id":2,"title":"Second"}]"#)
}
let bugs = try await closedBugs(in: .init("mira/tidepool"), on: GitHub.service(base: URL(string: tracker.url)))
print(bugs.compactMap(\.title), try storedAndReadBack().compactMap(\.fullName))
