swagger: '2.0'
info: {title: Made-up lighthouses}
host: lights.example
basePath: /v1
schemes: [http, https]
securityDefinitions: {login: {type: basic}}
paths:
  /lights:
    get:
      parameters: [{name: page, in: query, type: integer, default: 0}]
      responses: {200: {schema: {type: array, items: {$ref: '#/definitions/Light'}}}}
    post:
      parameters: [{name: name, in: formData, type: string, required: true}]
  /lights/{id}:
    get:
      parameters:
        - {name: id, in: path, type: integer}
        - {name: fields, in: query, type: array, items: {type: string}}
      responses: {200: {schema: {$ref: '#/definitions/Light'}}}
    put:
      parameters: [{name: light, in: body, schema: {$ref: '#/definitions/Light'}}]
definitions:
  Light: {properties: {name: {type: string}, lit: {type: boolean}, keepers: {type: array, items: {type: object}}}}
