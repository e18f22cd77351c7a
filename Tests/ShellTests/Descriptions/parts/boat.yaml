# A made-up schema that refers to itself.
Boat:
  allOf: [{$ref: '#/Boat'}]
  required: [name]
  properties:
    length: {type: number, minimum: 0.5}
    name: {type: string}
    id: {type: integer, readOnly: true}
    tender: {$ref: '#/Boat'}
