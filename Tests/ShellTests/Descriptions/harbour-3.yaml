openapi: 3.2.0
info: {title: A made-up harbour, description: "Boats and <b>docks</b>. See [the guide](https://harbour.example).\n\nMore."}
servers:
  - url: https://{region}.harbour.example/v2
    variables: {region: {default: eu}}
security: [{key: []}]
webhooks: {docked: {}}
paths:
  /docks/{dock}/boats:
    parameters:
      - {name: dock, in: path, required: true, schema: {type: string}}
    get:
      operationId: listBoats
      summary: List the boats.
      parameters:
        - {name: kind, in: query, schema: {type: string, enum: [sail, motor, null]}}
        - {name: tags, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
        - {name: $top, in: query, schema: {type: integer, exclusiveMinimum: 0}}
        - {name: cursor, in: query, schema: {type: [string, 'null']}}
        - &limit {name: limit, in: query, schema: {type: integer, maximum: 50, default: 10}}
      responses:
        200:
          content:
            application/json:
              schema:
                properties:
                  data: {type: array, items: {$ref: 'parts/boat.yaml#/Boat'}}
                  next_cursor: {type: string}
    post:
      operationId: listBoats
      security: [{key: [], second: []}]
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - $ref: 'parts/boat.yaml#/Boat'
                - {required: [dock], properties: {dock: {type: integer}, log: {$ref: 'https://elsewhere.example/x.yaml'}}}
    query:
      security: []
      servers: [{url: 'https://search.harbour.example'}]
      parameters: [*limit]
  /photos:
    put:
      operationId: uploadHTTPPhotoIDs
      security: [{oauth: []}]
      requestBody:
        content:
          multipart/form-data:
            schema: {properties: {caption: {type: string}, photo: {type: string, format: binary}}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Harbour}
    second: {type: apiKey, in: query, name: app}
    oauth: {type: oauth2}
