import Checker
import Endpoints
import Essentials
import ModuleKit
import Registry
import Runtime

extension Verb {
    private static let bodyNotes: String =
        "name=value makes a JSON object, or a form with --form, and a[b]= nests. name:=JSON sends a number, boolean, null, "
        + "array or object, and name@FILE uploads a file. --json or --body gives the whole body. The prompt asks first."

    static let get: Verb = direct(
        .get, "Fetch from any address",
        notes: "name=value goes into the query. JSON, JSON Lines, CSV, TSV, feeds, XML, events and text are read. "
            + "No module's key is sent. --all and --limit find the rows and the next page in the answer.",
        example: "get https://api.example.com/tides.json rows=tides")

    static let head: Verb = direct(
        .head, "Give the status and the headers of any address", notes: "name=value goes into the query.",
        example: "head https://api.example.com/tides.json --print-curl")

    static let post: Verb = direct(
        .post, "Send a POST to any address",
        example: "post https://api.example.com/notes title=Hello stars:=3 --print-curl")

    static let put: Verb = direct(
        .put, "Send a PUT to any address",
        example: "put https://api.example.com/notes/1 title=Hello --form --print-curl")

    static let patch: Verb = direct(
        .patch, "Send a PATCH to any address", example: "patch https://api.example.com/notes/1 done:=true --print-curl")

    static let delete: Verb = direct(
        .delete, "Send a DELETE to any address", example: "delete https://api.example.com/notes/1 --print-curl")

    static let graphQL: Verb = {
        let command = Command.graphQL(of: nil)
        return Verb(
            name: command.name, summary: command.summary,
            notes:
                "With a module's name in place of the address, its key goes along. name=value and name:=JSON are the "
                + "variables. The rows are the first list or connection. --all follows pageInfo through the variable "
                + "that the query gives to `after` or `before`.",
            usage: "graphql URL|MODULE QUERY [name=value…]", parameters: command.parameters,
            examples: ["graphql github '{ viewer { login } }' --print-curl"], command: command, action: .request)
    }()

    static let curl: Verb = .init(
        name: "curl", summary: Command.curl.summary,
        notes:
            "It takes bash's quotes, and $NAME from the environment. The answer is read, and redirects are followed, as for `get`. An option that apish cannot honour is a mistake.",
        usage: "curl WORD…", parameters: Command.curl.parameters, traits: [.takesOnlyWords, .takesCurlWords],
        examples: ["curl -s https://api.example.com/tides.json -H 'X-Trace: 1' | flatten tides"], command: .curl,
        action: .request)

    private static func direct(_ method: Request.Method, _ summary: String, notes: String = bodyNotes, example: String)
        -> Verb
    {
        let command = Command.direct(method, summary: summary)
        return Verb(
            name: command.name, summary: summary, notes: notes, usage: "\(command.name) URL [name=value…] [rows=PATH]",
            parameters: command.parameters, examples: [example], command: command, action: .request)
    }
}
