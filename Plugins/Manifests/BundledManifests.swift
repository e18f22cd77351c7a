/// The manifests in this folder, compiled into the program.
package enum BundledManifests {
    package static let all: [String: [UInt8]] = [
        "arxiv": PackageResources.arxiv_yaml, "crossref": PackageResources.crossref_yaml,
        "fx": PackageResources.fx_yaml, "hackernews": PackageResources.hackernews_yaml,
        "mailchimp": PackageResources.mailchimp_yaml, "nws": PackageResources.nws_yaml,
        "openlibrary": PackageResources.openlibrary_yaml, "quakes": PackageResources.quakes_yaml,
        "sec": PackageResources.sec_yaml, "stackexchange": PackageResources.stackexchange_yaml,
        "weather": PackageResources.weather_yaml, "wikidata": PackageResources.wikidata_yaml,
        "wikipedia": PackageResources.wikipedia_yaml, "worldbank": PackageResources.worldbank_yaml,
    ]
}
