/// Hands out names that differ from each other in any letter case.
struct UniqueNames {
    private var taken: Set<String> = []

    /// The first of `wanted` that is free, else the last with a number.
    mutating func take(_ wanted: String...) -> String {
        let numbered = (2...).lazy.map { "\(wanted.last ?? "")-\($0)" }
        let name =
            wanted.first { !taken.contains($0.lowercased()) } ?? numbered.first { !taken.contains($0.lowercased()) }
            ?? ""
        taken.insert(name.lowercased())
        return name
    }

    mutating func takeIfFree(_ name: String) -> String? { taken.insert(name.lowercased()).inserted ? name : nil }
}
