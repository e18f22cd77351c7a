import Essentials
import JSON
import ModuleKit
import Platform
import Rows

/// A row on each line.
struct JSONLinesEncoder: RowEncoder {

    func write(_ row: Row, to sink: Sink) throws {
        row.json.write(to: &sink.bytes)
        try sink.line()
    }
}

/// An indented array, or the bare object of a row that came as one record.
struct JSONArrayEncoder: RowEncoder {
    let isBare: Bool
    var list: JSONList = .init(opening: "[", closing: "]")

    var writesAllAlike: Bool { !list.isEmpty }

    mutating func write(_ row: Row, to sink: Sink) throws {
        guard isBare else {
            return try list.add(row.json, indentation: 1, to: sink)
        }
        row.json.write(to: &sink.bytes, indentation: 0)
    }

    func end(in sink: Sink) throws { try isBare ? sink.line() : list.end(in: sink) }
}

/// RFC 7946. A row with no place has no geometry. A feature's properties are the columns, and the link as `url`.
struct GeoJSONEncoder: RowEncoder {
    let cells: CellReader
    var list: JSONList = .init(opening: #"{"type": "FeatureCollection", "features": ["#, closing: "]}")

    var writesAllAlike: Bool { !list.isEmpty }

    mutating func write(_ row: Row, to sink: Sink) throws {
        let geometry = row.place.map { place -> JSON in
            let point = [place.longitude, place.latitude].map { ExactNumber(String($0))?.json ?? .null }
            return ["type": "Point", "coordinates": JSON(array: point)]
        }
        var properties = cells.projection(of: row.json)
        if let link = row.link, properties.member("url") == nil {
            properties = properties.setting("url", to: JSON(link.absoluteString))
        }
        let feature: JSON = [
            "type": "Feature", "geometry": geometry ?? .null, "properties": properties,
        ]
        try list.add(feature, indentation: nil, to: sink)
    }

    func end(in sink: Sink) throws { try list.end(in: sink) }
}

/// Values with commas between them, each starting a line.
struct JSONList {
    let opening: String
    let closing: String
    var isEmpty: Bool = true

    mutating func add(_ value: JSON, indentation: Int?, to sink: Sink) throws {
        try sink.line(exchange(&isEmpty, with: false) ? opening : ",")
        sink.write("  ")
        value.write(to: &sink.bytes, indentation: indentation)
    }

    func end(in sink: Sink) throws { try sink.line((isEmpty ? opening : "\n") + closing) }
}
