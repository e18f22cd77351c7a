// swift-tools-version: 6.2
import PackageDescription

// Homebrew's libyaml is found through pkg-config. On Linux that would put the shared library ahead of the archive.
#if os(macOS)
    let yamlPackage: String? = "yaml-0.1"
#else
    let yamlPackage: String? = nil
#endif

let package: Package = Package(
    name: "apish",
    platforms: [.macOS(.v15)],
    products: [
        .executable(name: "apish", targets: ["apish"]),
        .library(name: "Endpoints", targets: ["Endpoints"]),
        .library(name: "EndpointsURLSession", targets: ["EndpointsURLSession"]),
        .library(name: "JSON", targets: ["JSON"]),
        .library(name: "ModuleKit", targets: ["ModuleKit"]),
        .library(name: "NYT", targets: ["NYT"]),
        .library(name: "Gurunavi", targets: ["Gurunavi"]),
        .library(name: "HotPepper", targets: ["HotPepper"]),
        .library(name: "GitHub", targets: ["GitHub"]),
    ],
    targets: [
        // Libraries for apps and for the authors of modules.
        .target(name: "Endpoints"),
        .target(name: "EndpointsURLSession", dependencies: ["Endpoints"]),
        .target(name: "JSON"),
        .target(name: "ModuleKit", dependencies: ["Endpoints", "JSON"]),
        .api("NYT"), .api("Gurunavi"), .api("HotPepper"), .api("GitHub"),

        // The shell, from the bottom up.
        .target(name: "Language"),
        .systemLibrary(name: "CPlatform"),
        .systemLibrary(name: "CCurl", providers: [.apt(["libcurl4-openssl-dev"])]),
        .target(name: "Platform", dependencies: ["CPlatform"]),
        .target(name: "Networking", dependencies: ["Endpoints", "JSON", "ModuleKit", "Platform"]),
        .target(name: "Curl", dependencies: ["CCurl", "Endpoints", "Networking"]),
        .target(name: "Rendering", dependencies: ["JSON", "ModuleKit", "Platform"]),
        .target(name: "Formats", dependencies: ["Endpoints", "JSON", "ModuleKit", "Platform", "Rendering"]),
        .systemLibrary(name: "CYaml", pkgConfig: yamlPackage, providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
        .target(name: "YAML", dependencies: ["CYaml", "JSON"]),
        .target(name: "Manifests", dependencies: ["Endpoints", "JSON", "ModuleKit", "Platform", "YAML"]),
        .target(name: "OpenAPI", dependencies: ["Endpoints", "JSON", "Manifests", "ModuleKit", "YAML"]),
        .target(
            name: "Shell",
            dependencies: [
                "Endpoints", "Formats", "JSON", "Language", "Manifests", "ModuleKit", "Networking", "OpenAPI",
                "Platform", "Rendering",
            ],
            // A session's objects are not sendable, so their async methods must stay on the shell's actor.
            swiftSettings: [.enableUpcomingFeature("NonisolatedNonsendingByDefault")]),
        .systemLibrary(name: "CEdit", providers: [.apt(["libedit-dev"])]),
        .target(name: "LineEditor", dependencies: ["CEdit", "Platform", "Rendering"]),
        .target(
            name: "BundledManifests", path: "Plugins/Manifests",
            resources: ["hackernews", "mailchimp", "weather", "wikipedia"].map { .embedInCode("\($0).yaml") }),
        .target(
            name: "Application",
            dependencies: [
                "BundledManifests", "Curl", "Endpoints", "GitHub", "Gurunavi", "HotPepper", "JSON", "Language",
                "LineEditor", "ModuleKit", "NYT", "Networking", "Platform", "Shell",
            ], resources: ["demo.har", "apish.bash", "apish.zsh", "apish.fish"].map { .embedInCode("Resources/\($0)") }),
        .executableTarget(name: "apish", dependencies: ["Application", "CPlatform"]),

        // Tests.
        .systemLibrary(name: "CPseudoTerminal", path: "Tests/CPseudoTerminal"),
        .target(name: "Support", dependencies: ["CPseudoTerminal", "Endpoints", "Platform"], path: "Tests/Support"),
        .target(
            name: "FuzzTargets",
            dependencies: ["Endpoints", "Formats", "JSON", "Language", "Manifests", "ModuleKit", "Platform", "YAML"],
            path: "Tests/Fuzz/Targets"),
        .executableTarget(
            name: "Benchmarks", dependencies: ["Endpoints", "Platform", "Support"], path: "Tests/Benchmarks"),
        .testTarget(name: "UnitTests", dependencies: ["Application", "EndpointsURLSession", "FuzzTargets", "Support"]),
        .testTarget(
            name: "ShellTests", dependencies: ["Application", "apish", "Support"],
            exclude: ["Scripts", "HelpExamples", "Descriptions"]),
    ]
)

// A file must import what it uses, so its imports show what it depends on.
for target in package.targets where target.type == .regular {
    target.swiftSettings = (target.swiftSettings ?? []) + [.enableUpcomingFeature("MemberImportVisibility")]
}

extension Target {
    /// A module for one API. It is built as if it were outside the package, so only public names are within its reach.
    static func api(_ name: String) -> Target {
        .target(
            name: name, dependencies: ["Endpoints", "JSON", "ModuleKit"], path: "Plugins/\(name)", packageAccess: false)
    }
}
