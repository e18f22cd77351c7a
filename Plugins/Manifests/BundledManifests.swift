/// The manifests in this folder, compiled into the program.
package enum BundledManifests {
    package static let all: [String: [UInt8]] = [
        "hackernews": PackageResources.hackernews_yaml, "mailchimp": PackageResources.mailchimp_yaml,
        "weather": PackageResources.weather_yaml, "wikipedia": PackageResources.wikipedia_yaml,
    ]
}
