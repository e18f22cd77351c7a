import Endpoints
import Essentials
import JSON
import Manifests
import ModuleKit
import Rows
import Text

/// One method of one path: what it takes, in the terms of a manifest.
struct Operation {
    private static let styles: [String] = [
        "form", "simple", "label", "matrix", "spaceDelimited", "pipeDelimited", "deepObject",
    ]
    private static let swaggerStyles: [String: String] = [
        "ssv": "spaceDelimited", "tsv": "tabDelimited", "pipes": "pipeDelimited",
    ]
    private static let formTypes: [String: String] = [
        "application/x-www-form-urlencoded": "form", "multipart/form-data": "multipart",
    ]

    let method: String
    let path: String
    let element: Element
    let pathItem: Element
    private(set) var inputs: [Input] = []
    /// The manifest's `body`.
    private(set) var body: String?
    /// Whether it requires a body that no parameters can make.
    private(set) var needsBody: Bool = false
    /// What a manifest cannot say about this operation.
    private(set) var omissions: [String] = []

    init(method: String, path: String, element: Element, pathItem: Element) {
        self.method = method
        self.element = element
        self.pathItem = pathItem
        let own = element["parameters"].elements
        let shared = pathItem["parameters"].elements.filter { shared in
            !own.contains { $0["name"].text == shared["name"].text && $0["in"].text == shared["in"].text }
        }
        let parameters = (shared + own).distinct { [$0["name"].text, $0["in"].text] }
        let spanning = parameters.filter {
            $0["in"].text == "path" && ($0.json["x-ms-skip-url-encoding"].bool ?? $0.json["allowReserved"].bool) == true
        }
        let key = PathKey(path, spanning: Set(spanning.compactMap { $0["name"].text }))
        self.path = key.path
        for parameter in parameters { add(parameter) }
        addRequestBody()
        fitInputs(to: key)
    }

    private mutating func add(_ parameter: Element) {
        guard let name = parameter["name"].text, let location = parameter["in"].text else {
            return omissions.append("a parameter with no name or place")
        }
        let consumes =
            [element, element.description.root].lazy.map { $0.json["consumes"].texts }.first { !$0.isEmpty } ?? []
        let hasSchema = parameter.json.member("schema") != nil
        var input = Input(
            name: name, location: location == "formData" ? "body" : location,
            schema: Schema(hasSchema ? parameter["schema"] : parameter),
            isRequired: parameter.json["required"].bool == true, summary: parameter["description"].text)
        if element.description.isSwagger {
            let format = parameter["collectionFormat"].text ?? "csv"
            input.style = Self.swaggerStyles[format]
            input.explodes = format == "multi"
        } else {
            input.style = parameter["style"].text.flatMap(Self.styles.matching)
            input.explodes = parameter.json["explode"].bool
            input.allowsReserved = location == "query" && parameter.json["allowReserved"].bool == true
        }
        switch location {
        case "body":
            let mediaType = Self.preferred(among: consumes) ?? "application/json"
            addBody(input.schema, mediaType: mediaType, encoding: .null, isRequired: input.isRequired)
        case "formData":
            body = consumes.lazy.compactMap { Self.formTypes[$0] }.first ?? (input.schema.isFile ? "multipart" : "form")
            addField(input)
        case "header" where ["content-type", "content-length"].contains(name.lowercased()):
            break
        case "header" where ["authorization", "accept"].contains(name.lowercased()):
            // OpenAPI says to ignore these, since the key and the answer's type are described elsewhere.
            input.isRequired = false
            inputs.append(input)
        case "header" where !Headers.Field(name: name, value: "").isValid:
            omissions.append("the header `\(name)`, whose name is not valid")
        case "query", "header", "cookie", "path":
            inputs.append(input)
        default:
            omissions.append("the parameter `\(name)` in \(location); send it with --query")
        }
    }

    private mutating func addRequestBody() {
        let content = element["requestBody"]["content"]
        if !element.json["callbacks"].isEmpty { omissions.append("its callbacks") }
        guard let mediaType = Self.preferred(among: content.json.members.map(\.key)) else { return }
        // Where a body may be JSON or parts, only the parts can hold a file.
        let files = Schema(content["multipart/form-data"]["schema"]).properties.filter { $0.schema.isFile }.map(\.name)
        defer {
            for position in inputs.indices
            where inputs[position].location == "body" && files.contains(inputs[position].name) {
                inputs[position].isFile = true
            }
        }
        addBody(
            Schema(content[mediaType]["schema"]), mediaType: mediaType, encoding: content[mediaType].json["encoding"],
            isRequired: element["requestBody"].json["required"].bool == true)
    }

    /// Sets `body`, and makes an input of each of the schema's properties that a client may send.
    private mutating func addBody(_ schema: Schema, mediaType: String, encoding: JSON, isRequired: Bool) {
        let essence = mediaType.prefix { $0 != ";" }.lowercased()
        let isJSON = essence.contains("json") || essence == "*/*"
        let properties = schema.properties.filter {
            $0.schema["readOnly"].bool != true || $0.schema.isReadOnlyByReference
        }
        guard !properties.isEmpty || !["get", "head"].contains(method) else { return }
        let raw = essence.contains("/") && !essence.contains("*") ? essence : nil
        body =
            Self.formTypes[essence] ?? (essence == "application/json" ? nil : raw)
            ?? (isJSON ? "json" : "application/octet-stream")
        guard !properties.isEmpty, isJSON || Self.formTypes[essence] != nil else {
            let takesNothing = schema.type == "object" && schema["additionalProperties"].bool == false
            // An empty object is what goes without a file.
            needsBody = isRequired && !(isJSON && schema.type == "object")
            if !takesNothing {
                omissions.append("parameters for its body, which has no named fields; send it with --body FILE")
            }
            return
        }
        let required = schema.required
        for (name, property) in properties {
            var input = Input(
                name: name, location: "body", schema: property,
                isRequired: required.contains(name) && !property.isReadOnlyByReference, isInJSON: isJSON)
            if !isJSON {
                let stated = encoding[name]["style"].text.flatMap(Self.styles.matching)
                // In a multipart body, an object is JSON unless its encoding says otherwise.
                input.style =
                    stated
                    ?? (property.type != "object" ? nil : essence == "multipart/form-data" ? "json" : "deepObject")
                input.explodes = encoding[name]["explode"].bool
                input.isJSONText = encoding[name]["contentType"].text?.contains("json") == true
            }
            if isJSON { inputs.append(input) } else { addField(input) }
        }
    }

    private mutating func addField(_ input: Input) {
        var field = input
        field.isFile = input.schema.isFile || input.schema.items?.isFile == true
        inputs.append(field)
    }

    /// Path parameters come in the order of the path, which is the order to type them in, declared or not.
    private mutating func fitInputs(to key: PathKey) {
        var others = inputs.filter { $0.location != "path" }
        for var input in inputs where input.location == "path" && !key.holes.contains(input.name) {
            guard let name = key.queryNames[input.name] else {
                omissions.append("the path parameter `\(input.name)`, which the path does not have")
                continue
            }
            input.name = name
            input.location = "query"
            others.append(input)
        }
        let inPath = key.holes.map { hole in
            inputs.first { $0.location == "path" && $0.name == hole }
                ?? Input(name: hole, location: "path", schema: Schema(allOf: []))
        }
        inputs = inPath + others
    }

    /// FastAPI ends each `operationId` in the path and the method. What stands before them is the function's name.
    var shortName: String? {
        guard let id = element["operationId"].text else { return nil }
        let spelt = path.replacing("{+", with: "{").map { $0.isLetter || $0.isNumber ? $0 : "_" }
        let suffix = String(spelt) + "_" + method
        return id.hasSuffix(suffix) && id.count > suffix.count ? String(id.dropLast(suffix.count)).kebabCased : nil
    }

    /// JSON if it is offered, else a form, else the first.
    static func preferred(among mediaTypes: [String]) -> String? {
        let wishes = ["application/json", "json", "x-www-form-urlencoded", "multipart/form-data", ""]
        return wishes.lazy.compactMap { wish in mediaTypes.first { wish.isEmpty || $0.contains(wish) } }.first
    }
}
