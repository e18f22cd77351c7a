import Endpoints
import Platform

extension Request.Part {
    private static let mediaTypes: [String: String] = [
        "csv": "text/csv", "tsv": "text/tab-separated-values", "md": "text/markdown", "json": "application/json",
        "jsonl": "application/x-ndjson",
        "ndjson": "application/x-ndjson", "geojson": "application/geo+json", "yaml": "application/yaml",
        "yml": "application/yaml", "zip": "application/zip",
        "gz": "application/gzip", "webp": "image/webp", "tiff": "image/tiff", "mp3": "audio/mpeg", "wav": "audio/wav",
        "mp4": "video/mp4", "css": "text/css",
        "js": "text/javascript", "ics": "text/calendar", "xls": "application/vnd.ms-excel",
        "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ]

    /// The type of a file's ending, where libcurl does not know it as it knows `.png`, `.pdf` and `.txt`.
    package static func mediaType(ofFile path: String) -> String? { mediaTypes[File(path).lowercasedExtension] }
}
