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
    ],
    targets: [
        // Libraries for apps and for the authors of modules.
        .target(name: "Endpoints"),
        .target(name: "EndpointsURLSession", dependencies: ["Endpoints"]),
        .target(name: "JSON"),
        .target(name: "ModuleKit", dependencies: ["Endpoints", "JSON"]),
    ]
)
