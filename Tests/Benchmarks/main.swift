import Endpoints
import Foundation
import Support

// Times the program that the first argument names beside the peers on the PATH, over loopback.

let apish = URL(filePath: CommandLine.arguments[1]).absoluteURL.path
let server = LoopbackServer {
    [page = SampleData.articles(10), month = SampleData.articles(11_000), large = SampleData.articles(110_000)] request
    in
    if request.path.hasPrefix("/tiny") { return .json("[1]") }
    if request.path.hasPrefix("/list") {
        let rows = (0..<(Int(request.query["size"] ?? "") ?? 0)).map { #"{"id":\#($0),"name":"Made-up \#($0)"}"# }
        return .json(#"{"has_more":false,"items":[\#(rows.joined(separator: ","))]}"#)
    }
    if request.path.hasPrefix("/pages") {
        usleep(50_000)
        let first = (request.query["page"].flatMap { Int($0) } ?? 1) * 10
        return .json(
            #"{"total":400,"items":[\#((first..<first + 10).map { #"{"id":\#($0)}"# }.joined(separator: ","))]}"#)
    }
    guard request.path.hasPrefix("/users") else {
        return .response(
            Response(body: request.path.hasSuffix("/4.json") ? month : request.path.hasSuffix("/5.json") ? large : page)
        )
    }
    usleep(50_000)
    return .json(#"{"login":"a"}"#)
}
let largeBody = Double(SampleData.articles(110_000).count) / 1e6
let search = server.url + "/svc/search/v2/articlesearch.json"
let archive = server.url + "/svc/archive/v1/2024/4.json"
let tsv = [apish, "-o", "tsv", "--no-header", "--no-cache"]
let jq = "jq -r '.response.docs[].headline.main'"
var bench = Bench()
bench.environment["NYT_API_KEY"] = "made-up-key"
for module in ["NYT", "GITHUB"] {
    bench.environment.merge(["APISH_\(module)_URL": server.url, "APISH_\(module)_RATE": "off"]) { $1 }
}

let one = try bench.measure(
    "One request, as a table", runs: 41,
    [
        "apish": [apish, "nyt", "search", "x", "--no-cache"], "curl": ["curl", "-s", search],
        "xh": ["xh", "-I", search], "nu": ["nu", "-nc", "http get \(search)"],
    ])
bench.ratio("time to curl's", one["apish"]?.seconds, to: one["curl"]?.seconds, atMost: 1.6)

let field = try bench.measure(
    "One field from a 21 MB archive", runs: 5,
    [
        "apish": tsv + ["-c", "nyt archive 2024 4 | fields headline.main"],
        "curl+jq": ["sh", "-c", "curl -s \(archive) | \(jq)"],
        "nu": ["nu", "-nc", "http get \(archive) | from json | get response.docs.headline.main | to text"],
    ])
bench.ratio("time to curl+jq's", field["apish"]?.seconds, to: field["curl+jq"]?.seconds, atMost: 0.4)
bench.ratio("memory to curl+jq's", field["apish"]?.megabytes, to: field["curl+jq"]?.megabytes, atMost: 0.7)

let scripts = try [1000, 10_000].map { count in
    try bench.scratch.write("\(count).txt", (0..<count).map { "nyt search w\($0) | fields headline.main\n" }.joined())
}
let urls = try bench.scratch.write("urls", (0..<1000).map { "url = \"\(search)?q=w\($0)\"\n" }.joined())
let many = try bench.measure(
    "A script of 1,000 requests", runs: 5,
    [
        "apish": tsv + ["-f", scripts[0]], "curl+jq": ["sh", "-c", "curl -sK \(urls) | \(jq)"],
        "apish, 10,000": tsv + ["-f", scripts[1]],
    ])
bench.ratio("time to curl+jq's", many["apish"]?.seconds, to: many["curl+jq"]?.seconds, atMost: 0.9)

let logins = try bench.scratch.write("logins.json", "\(Array(1...96))")
let fan = try bench.measure(
    "each over 96 requests of 50 ms, 8 at once", runs: 3,
    [
        "apish": tsv + ["-c", "load \(logins) | each github user $.value --jobs 8"],
        "curl": ["curl", "-sZ", "--parallel-immediate", "--parallel-max", "8", server.url + "/users/[1-96]"],
    ])
bench.ratio("time to curl -Z's", fan["apish"]?.seconds, to: fan["curl"]?.seconds, atMost: 1.15)

try bench.run([
    apish, "plugin", "import", bench.scratch.write("api.json", SampleData.description(operations: 417)), "name=big",
])
let dry = try bench.measure(
    "A dry run", runs: 41,
    [
        "apish, 417 commands": [apish, "big", "get-thing200", "c", "--print-url"],
        "apish, built in": [apish, "github", "user", "a", "--print-url"],
    ])
bench.ratio("plugin to built-in", dry["apish, 417 commands"]?.seconds, to: dry["apish, built in"]?.seconds, atMost: 1.5)

let pipelines = [4, 5].map {
    "nyt archive 2024 \($0) | where word_count > 300 | sort pub_date desc | keep a | save ~/a.csv\ncount by section_name\nuse a"
}
let scale = try bench.measure(
    "where, sort, count by, save and a table", runs: 3,
    [
        "apish, 21 MB": [apish, "--no-cache", "-c", pipelines[0]],
        "apish, 210 MB": [apish, "--no-cache", "-c", pipelines[1]],
    ])
bench.ratio("ten times the data", scale["apish, 210 MB"]?.seconds, to: scale["apish, 21 MB"]?.seconds, atMost: 12)
bench.ratio("memory to the body", scale["apish, 210 MB"]?.megabytes, to: largeBody, atMost: 2.5)

try bench.compareWithDuckDB(tsv)
try bench.compareOtherShapes(tsv)
try bench.measureFormats(apish)
try bench.measurePagingAndPacing(tsv, server: server.url)
try bench.measureGrowth(apish, server: server.url)

try bench.measureJobs(apish, server: server.url)
try bench.measureAssistants(apish)
try bench.measurePrompt(apish)
