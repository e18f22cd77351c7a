// swift-tools-version: 6.2
import PackageDescription

let package: Package = Package(
    name: "apish",
    platforms: [.macOS(.v15)],
    products: [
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
    ]
)

extension Target {
    /// A module for one API. It is built as if it were outside the package, so only public names are within its reach.
    static func api(_ name: String) -> Target {
        .target(
            name: name, dependencies: ["Endpoints", "JSON", "ModuleKit"], path: "Plugins/\(name)", packageAccess: false)
    }
}
