// swift-tools-version: 6.2
import PackageDescription

// Homebrew's libyaml is found through pkg-config. On Linux that would put the shared library ahead of the archive.
#if os(macOS)
    let yamlPackage: String? = "yaml-0.1"
#else
    let yamlPackage: String? = nil
#endif

/// The folders under `Sources`, from the bottom up. A target uses only those that stand before it.
let layers: [Target] = [
    .layer("Library", "Essentials", linking: [.linkedLibrary("iconv", .when(platforms: [.macOS]))]),
    .layer("Library", "Text", uses: ["Essentials"]),
    .layer("Library", "Time", uses: ["Text"]),
    .layer("Library", "Endpoints", uses: ["Text"]),
    .layer("Library", "EndpointsURLSession", uses: ["Endpoints"]),
    .layer("Library", "JSON", uses: ["Text"]),
    .layer("Library", "ModuleKit", uses: ["Endpoints", "JSON", "Time"]),

    .c("CPlatform", apt: "libmd-dev"), .c("CCurl", apt: "libcurl4-openssl-dev"), .c("CEdit", apt: "libedit-dev"),
    .c("CYaml", apt: "libyaml-dev", pkgConfig: yamlPackage), .c("CSQLite", apt: "libsqlite3-dev"),
    .c("CExpat", apt: "libexpat1-dev"), .c("CPCRE2", apt: "libpcre2-dev"), .c("CZlib", apt: "zlib1g-dev"),
    .c("CCurses", apt: "libncurses-dev"), .c("CXlsxWriter", apt: "libxlsxwriter-dev"),
    .c("CMinizip", apt: "libminizip-dev"),
    .layer(
        "System", "Platform", uses: ["CPlatform", "CZlib", "Time"],
        linking: [.linkedLibrary("md", .when(platforms: [.linux]))]),
    .layer("System", "Failures", uses: ["ModuleKit", "Platform"]),
    .layer("System", "Console", uses: ["Platform"]),

    .layer("HTTP", "Networking", uses: ["Failures"]),
    .layer("HTTP", "OAuth", uses: ["Networking"]),
    .layer("HTTP", "Curl", uses: ["CCurl", "Networking"]),

    .layer("Data", "YAML", uses: ["CYaml", "JSON"]),
    .layer("Data", "Values", uses: ["CPCRE2", "Failures"]),
    .layer("Data", "Rows", uses: ["Values"]),
    .layer("Data", "Formats", uses: ["CExpat", "Rows"]),
    .layer("Data", "Workbooks", uses: ["CMinizip", "CXlsxWriter", "Formats"]),
    .layer("Data", "SQLite", uses: ["CSQLite", "Formats"]),

    .layer("Modules", "Manifests", uses: ["Formats", "YAML"]),
    .layer("Modules", "OpenAPI", uses: ["Manifests", "Networking"]),
    .layer("Modules", "Registry", uses: ["Manifests", "OAuth"]),

    .layer("Engine", "Language", uses: ["Failures"]),
    .layer("Engine", "Checker", uses: ["Language", "Registry"]),
    .layer("Engine", "Guide", uses: ["Checker"]),
    .layer("Engine", "Runtime", uses: ["Guide"]),
    .layer("Engine", "Verbs", uses: ["OpenAPI", "Runtime", "SQLite", "Workbooks"]),

    .layer("Frontends", "Rendering", uses: ["Runtime"]),
    .layer("Frontends", "Shell", uses: ["Console", "Rendering", "Verbs"]),
    .layer("Frontends", "Assistants", uses: ["Rendering", "Verbs"]),
    .layer("Frontends", "Browser", uses: ["CCurses", "Rendering"]),
    .layer("Frontends", "LineEditor", uses: ["CEdit", "Console"]),
    .layer(
        "Frontends", "Application",
        uses: [
            "Assistants", "Browser", "BundledManifests", "Curl", "GitHub", "Gurunavi", "HotPepper", "LineEditor", "NYT",
            "Shell",
        ],
        embedding: ["demo.har", "apish.bash", "apish.zsh", "apish.fish"]),
    .executableTarget(name: "apish", dependencies: ["Application"], path: "Sources/Frontends/apish"),
]

let plugins: [Target] = [
    .api("NYT"), .api("Gurunavi"), .api("HotPepper"), .api("GitHub"),
    .target(
        name: "BundledManifests", path: "Plugins/Manifests",
        resources: [
            "arxiv", "crossref", "fx", "hackernews", "mailchimp", "nws", "openlibrary", "quakes", "sec",
            "stackexchange", "weather", "wikidata", "wikipedia", "worldbank",
        ].map { .embedInCode("\($0).yaml") }),
]

let tests: [Target] = [
    .systemLibrary(name: "CPseudoTerminal", path: "Tests/CPseudoTerminal"),
    .target(name: "Support", dependencies: ["Console", "CPseudoTerminal", "ModuleKit"], path: "Tests/Support"),
    .target(name: "FuzzTargets", dependencies: ["Assistants"], path: "Tests/Fuzz/Targets"),
    .executableTarget(name: "Benchmarks", dependencies: ["Support"], path: "Tests/Benchmarks"),
    .testTarget(name: "UnitTests", dependencies: ["Application", "EndpointsURLSession", "FuzzTargets", "Support"]),
    .testTarget(
        name: "ShellTests", dependencies: ["Application", "apish", "Support"],
        exclude: ["Scripts", "HelpExamples", "Descriptions"]),
]

let libraries: [String] = [
    "Endpoints", "EndpointsURLSession", "JSON", "ModuleKit", "NYT", "Gurunavi", "HotPepper", "GitHub",
]

let package: Package = .init(
    name: "apish",
    platforms: [.macOS(.v15)],
    products: [.executable(name: "apish", targets: ["apish"])] + libraries.map { .library(name: $0, targets: [$0]) },
    targets: layers + plugins + tests)

extension Target {
    /// A target in one of the layers' folders.
    static func layer(
        _ folder: String, _ name: String, uses dependencies: [Dependency] = [], linking: [LinkerSetting] = [],
        embedding resources: [String] = []
    ) -> Target {
        // A file must import what it uses, so its imports show what it depends on.
        var features = ["MemberImportVisibility"]
        // A session's objects are not sendable, so their async methods must stay on their caller's actor.
        if folder != "Library", folder != "HTTP" { features.append("NonisolatedNonsendingByDefault") }
        return .target(
            name: name, dependencies: dependencies, path: "Sources/\(folder)/\(name)",
            resources: resources.map { .embedInCode("Resources/\($0)") },
            swiftSettings: features.map { .enableUpcomingFeature($0) }, linkerSettings: linking)
    }

    /// The shim around a C library.
    static func c(_ name: String, apt: String, pkgConfig: String? = nil) -> Target {
        .systemLibrary(name: name, path: "Sources/System/\(name)", pkgConfig: pkgConfig, providers: [.apt([apt])])
    }

    /// A module for one API. It is built as if it were outside the package, so only public names are within its reach.
    static func api(_ name: String) -> Target {
        .target(
            name: name, dependencies: ["ModuleKit"], path: "Plugins/\(name)", packageAccess: false,
            swiftSettings: [.enableUpcomingFeature("MemberImportVisibility")])
    }
}
