import Essentials
import JSON
import ModuleKit
import Platform

extension Sheet {
    package func writeJSON(to sink: Sink) throws {
        if isRecord, !isProjected, let record = rows.first {
            record.json.write(to: &sink.bytes, indentation: 0)
            return try sink.line()
        }
        try writeList(opening: "[", closing: "]", of: rows.lazy.map(json), indentation: 1, to: sink)
    }

    package func writeJSONLines(to sink: Sink) throws {
        for row in rows {
            json(of: row).write(to: &sink.bytes)
            try sink.line()
        }
    }

    /// RFC 7946. Rows with no place are left out. A feature's properties are the columns, and the link as `url`.
    package func writeGeoJSON(to sink: Sink) throws {
        let features = rows.lazy.compactMap { row -> JSON? in
            guard let place = row.place else { return nil }
            let point = [place.longitude, place.latitude].map { ExactNumber(String($0))?.json ?? .null }
            var properties = projection(of: row).members
            if let link = row.link, !properties.contains(where: { $0.key == "url" }) {
                properties.append(("url", JSON(link.absoluteString)))
            }
            return [
                "type": "Feature", "geometry": ["type": "Point", "coordinates": JSON(array: point)],
                "properties": JSON(object: properties),
            ]
        }
        try writeList(
            opening: #"{"type": "FeatureCollection", "features": ["#, closing: "]}", of: features, indentation: nil,
            to: sink)
    }

    private func json(of row: any Model) -> JSON { isProjected ? projection(of: row) : row.json }

    private func writeList(
        opening: String, closing: String, of values: some Sequence<JSON>, indentation: Int?, to sink: Sink
    ) throws {
        sink.write(opening)
        var isEmpty = true
        for value in values {
            try sink.line(isEmpty ? "" : ",")
            sink.write("  ")
            value.write(to: &sink.bytes, indentation: indentation)
            isEmpty = false
        }
        try sink.line(isEmpty ? closing : "\n" + closing)
    }
}
