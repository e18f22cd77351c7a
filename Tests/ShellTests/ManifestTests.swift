import Foundation
import Support
import Testing

extension World {
    /// Installs a made-up module called `lib`, with one command called `c`.
    func install(command: String, top: String = "") throws {
        let body = command.split(separator: "\n").map { "    " + $0 }.joined(separator: "\n")
        try home.write(
            ".config/apish/plugins/lib.yaml", "apish: 1\nbase: \(server.url)/api\ncommands:\n  c:\n\(body)\n\(top)\n")
    }
}

@Suite struct ManifestTests {
    @Test(arguments: [
        ("{in: query, name: k}", "k", "u:p"), ("{in: header, name: X-K, prefix: 'Token '}", "X-K", "Token u:p"),
        ("{in: bearer}", "Authorization", "Bearer u:p"), ("{in: basic}", "Authorization", "Basic dTpw"),
        ("{in: cookie, name: s}", "Cookie", "s=u:p"),
    ])
    func putsTheKeyInItsPlace(auth: String, name: String, value: String) async throws {
        let world = World()
        try world.install(command: "get: /x", top: "auth: \(auth)")
        #expect(await world.script("lib c").status == 2)
        world.environment["LIB_API_KEY"] = "u:p"
        _ = await world.script("lib c")
        #expect(world.requests.map { $0.query[name] ?? $0.headers[name] } == [value])
    }

    @Test(arguments: [
        ("get: /s/{v}\nparameters: {v: {positional: true}}", "'a/b c'", "/api/s/a%2Fb%20c"),
        (
            "get: /s?fixed=1\nparameters: {v: {values: [no, 1.10]}, d: {type: date, format: YYYYMMDD, default: today}}",
            "v=1.10", "/api/s?fixed=1&v=1.10&d=20240403"
        ),
        (
            "get: /s\nparameters: {v: {list: true}, w: {list: true, explode: false}}", "v=a v=b w=c w=d",
            "/api/s?v=a&v=b&w=c,d"
        ),
        ("get: /s\nparameters: {v: {type: object, style: deepObject}}", "v[a][b]=1", "/api/s?v%5Ba%5D%5Bb%5D=1"),
        ("get: /s\nparameters: {v: {type: integer}}", "v=007", "/api/s?v=007"),
        ("get: /s\nparameters: {v: {type: object}}", "v=''", "/api/s?v="),
        ("get: /s{v}\nparameters: {v: {list: true, style: matrix, explode: true}}", "v=a v=b", "/api/s;v=a;v=b"),
        ("Get: /s\nParameters: {filter: {as: $filter, positional: yes}}", "two words", "/api/s?%24filter=two%20words"),
    ])
    func writesTheAddress(command: String, words: String, target: String) async throws {
        let world = World()
        try world.install(command: command)
        #expect(await world.script("lib c \(words) --print-url").lines == [world.server.url + target])
    }

    @Test(arguments: [
        ("json", #"{"kept":[1],"title":"1984","year":1949,"new":true}"#),
        ("form", "kept%5B0%5D=1&title=1984&year=1949&new=true"),
    ])
    func writesATypedBodyOverAFile(kind: String, body: String) async throws {
        let world = World()
        try world.install(
            command:
                "post: /b\nbody: \(kind)\nparameters: {title: {in: body}, year: {in: body, type: integer}, new: {in: body, type: boolean}}"
        )
        try world.home.write("b.json", #"{"year": 1, "kept": [1]}"#)
        _ = await world.script("lib c title=1984 year=1949 new=yes --body ~/b.json")
        #expect(world.requests.map(\.body) == [body])
    }

    @Test(arguments: [
        ("{type: string_or_json}", "v=1984", #""1984""#), ("{type: string_or_json}", "v=[1]", "[1]"),
        ("{type: any}", "v=1 v=b", #"[1,"b"]"#), ("{type: integer}", "v=007", "7"),
        (
            "{type: object, members: {a.n: integer, t: list}}", "v[a][n]=1 v[t]=x v[s]=2",
            #"{"a":{"n":1},"t":["x"],"s":"2"}"#
        ),
        ("{type: object, list: true}", "v[1][k]=b v[0][k]=a", #"[{"k":"a"},{"k":"b"}]"#),
    ])
    func givesAValueItsJSONType(parameter: String, words: String, json: String) async throws {
        let world = World()
        try world.install(command: "post: /b\nparameters: {v: {in: body, \(parameter.dropFirst())}")
        _ = await world.script("lib c " + words)
        #expect(world.requests.map(\.body) == [#"{"v":\#(json)}"#])
    }

    @Test(arguments: [
        ("response: list", #"{"a":1}"#, 3, "a list"), ("response: text", #"{"a":"#, 3, "JSON"),
        ("rows: dta", #"{"data":[{}]}"#, 3, "has some at `data`"),
        ("columns: [id]", #"{"data":[{}]}"#, 0, "`rows: data`"),
    ])
    func saysWhenAnAnswerHasAnotherShape(key: String, body: String, status: Int32, words: String) async throws {
        let world = World(.json(body, headers: ["Content-Type": "application/json"]))
        try world.install(command: "get: /x\n" + key)
        let run = await world.script("lib c")
        #expect(run.status == status && run.err.contains(words))
    }

    @Test func thePromptSeesANewOrEditedManifest() async throws {
        let world = World()
        let typist = try world.prompt()
        for (path, age) in [("/one", -10.0), ("/two", 0)] {
            try world.install(command: "get: " + path)
            try FileManager.default.setAttributes(
                [.modificationDate: Date(timeIntervalSinceNow: age)],
                ofItemAtPath: world.home.path + "/.config/apish/plugins/lib.yaml")
            await typist.type("lib c")
        }
        #expect(world.requests.map(\.path) == ["/api/one", "/api/two"])
    }

    @Test(arguments: [
        "{style: page, parameter: at, first: 0}", "{style: offset, parameter: from}",
        "{style: cursor, parameter: at, next: next}",
        "{style: cursor, parameter: after, last: id, more: more}", "{style: link}", "{style: link, next: url}",
    ])
    func pages(paging: String) async throws {
        let world = World { request in
            let number = { (name: String) in request.query[name].flatMap { Int($0) } }
            let page = number("at") ?? number("from").map { $0 / 2 } ?? number("after").map { ($0 + 1) / 2 } ?? 0
            let rows = (page * 2..<min(page * 2 + 2, 6)).map { #"{"id":\#($0)}"# }.joined(separator: ",")
            let more = page < 2 ? #","more":true,"next":\#(page + 1),"url":"?at=\#(page + 1)""# : ""
            return .json(
                #"{"rows":[\#(rows)]\#(more)}"#, headers: page < 2 ? ["Link": "<?at=\(page + 1)>; rel=next"] : [:])
        }
        try world.install(command: "get: /x\nrows: rows\npaging: \(paging)")
        #expect(await world.cells("lib c --all").lines == ["0", "1", "2", "3", "4", "5"])
    }

    @Test func aHugeOffsetGoesOn() async throws {
        let world = World(.json("[1,2]"), .json("[]"))
        try world.install(command: "get: /x\npaging: {style: offset, parameter: o}")
        _ = await world.script("lib c o=3000000000 --all")
        #expect(world.requests.map { $0.query["o"] } == ["3000000000", "3000000002"])
    }

    @Test func aDollarBeforeAParameterIsExplained() async throws {
        let world = World()
        try world.install(command: "get: /x\nparameters: {top: {as: $top}}")
        #expect(await world.script("lib c $top=3").err.contains("Did you mean `top=`?"))
    }

    @Test func showsCardsLinksPicturesAndPlaces() async throws {
        let world = World(.json(#"[{"id":"a b","t":"Title","p":"//img.example/1.png","y":1.5,"x":2}]"#))
        try world.install(
            command: """
                get: /x
                link: https://site.example/{id}
                picture: 'https:{+p}'
                place: {latitude: y, longitude: x}
                card: {title: t, facts: {Where: '{y}/{x}'}}
                """)
        let run = await world.script("lib c | show 1\nimage 1\nmap 1")
        #expect(run.out == "Title\n\nWhere  1.5/2\n\nhttps://site.example/a%20b\n")
        #expect(
            run.programs.flatMap(\.arguments) == [
                "https://img.example/1.png", "https://www.openstreetmap.org/?mlat=1.5&mlon=2.0#map=18/1.5/2.0",
            ])
    }

    @Test(arguments: [
        ("get: /x\ncolums: [a]", "lib.yaml:6", "`columns`"),
        ("get: /{shelf}\nparameters:\n  shelv: {}", "lib.yaml:5", "{shelf}"),
        ("get: /x\nparameters:\n  a: {type: intger}", "lib.yaml:7", "`integer`"),
        ("get: /x\npost: /x", "lib.yaml:4", "exactly one"),
        ("get: /x\nget: /y", "lib.yaml:6", "twice"), ("get: [", "lib.yaml:7", "YAML"),
        ("get: https://a.example/x", "lib.yaml:5", "`base`"),
        ("get: /x\nparameters:\n  a: {type: integer, default: x}", "lib.yaml:7", "default"),
        ("get: /x\nlink: {url}", "lib.yaml:6", "`link`"),
    ])
    func aMistakeNamesItsLineAndHarmsOnlyItsModule(command: String, place: String, words: String) async throws {
        let world = World(.user)
        try world.install(command: command)
        let run = await world.script("lib c")
        #expect(run.status == 2)
        #expect(run.err.contains(place) && run.err.contains(words))
        #expect(await world.script("help\nmodules\nplugin\nauth\nquota\ngithub user a").status == 0)
    }

    @Test func aUsersManifestWinsOverAShippedName() async throws {
        let world = World()
        let folder = world.home.path + "/mine"
        for name in ["weather", "chart"] {
            try world.home.write(
                "mine/\(name).json", #"{"apish":1,"base":"https://mine.example","commands":{"c":{"get":"/\#(name)"}}}"#)
        }
        #expect(
            await world.script("weather c\nchart c", "--plugins", folder, "--print-url").lines == [
                world.server.url + "/weather", "https://mine.example/chart",
            ])
    }

    @Test func thePromptAsksBeforeAWriteAndOnceForEach() async throws {
        let world = World(.json("[1,2,3]"))
        try world.install(command: "delete: /x/{id}\nparameters: {id: {positional: true}}")
        let typist = try world.prompt(answers: ["", "yes"])
        #expect(await typist.type("lib c 1").err.contains("nothing was sent"))
        #expect(
            await typist.type("get \(world.server.url) | each lib c $.value").err.contains("Send 3 DELETE requests"))
        #expect(world.requests.map(\.method) == ["GET", "DELETE", "DELETE", "DELETE"])
    }

    @Test func aLargeManifestIsIndexedAndAnEditIsSeen() async throws {
        let world = World()
        let padding = "# " + String(repeating: "x", count: 20_000)
        try world.install(command: "get: /one", top: padding)
        _ = await world.script("lib c\nlib c")
        #expect(world.home.files.contains { $0.hasPrefix(".cache/apish/plugins/") })
        _ = await world.script("lib c")
        try world.install(command: "get: /second", top: padding)
        _ = await world.script("lib c")
        #expect(world.requests.map(\.path) == ["/api/one", "/api/one", "/api/one", "/api/second"])
    }
}
