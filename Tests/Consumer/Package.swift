// swift-tools-version: 6.2
import PackageDescription

// A package of someone else's. `run` puts a clone of apish where the URL points.
let package = Package(
    name: "Consumer",
    platforms: [.macOS(.v15)],
    dependencies: [.package(url: Context.environment["APISH_GIT_URL"] ?? "", from: "1.0.0")],
    targets: [
        .executableTarget(
            name: "Consumer",
            dependencies: [
                "Endpoints", "EndpointsURLSession", "GitHub", "Gurunavi", "HotPepper", "JSON", "ModuleKit", "NYT",
            ].map {
                .product(name: $0, package: "apish")
            })
    ]
)
