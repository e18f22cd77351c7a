apish: 1
name: wikidata
summary: Items of Wikidata, and SPARQL queries over them
subject: Reference
notes: >-
  The data is CC0. With a contact in the User-Agent, which `headers` in config.yaml can set, Wikimedia allows
  `rate: 200/min` there.
base: https://www.wikidata.org
rate: 10/min
jobs: 1
cache: 600
error: error.info

commands:
  search:
    summary: Find items by their names
    get: /w/api.php?action=wbsearchentities&format=json
    parameters:
      search: {positional: true, required: true, summary: The start of a name}
      language: {default: en, summary: The language of the name}
      type: {values: [item, property], summary: What to find}
    rows: search
    paging: {style: cursor, parameter: continue, next: search-continue, size: limit, usual: 7, largest: 50}
    columns: [id, label, description]
    link: concepturi
    card: {title: [label, id], subtitle: description, facts: {Id: id}}
    examples: [wikidata search tide]

  entity:
    summary: One item, with all its statements
    get: /w/rest.php/wikibase/v1/entities/items/{id}
    parameters:
      id: {format: uppercase, positional: true, summary: 'Such as Q42'}
      _fields: {summary: 'Only these parts, such as labels,descriptions'}
    columns: [id, labels.en, descriptions.en]
    link: https://www.wikidata.org/wiki/{id}
    place: {latitude: 'statements.P625[0].value.content.latitude', longitude: 'statements.P625[0].value.content.longitude'}
    card: {title: [labels.en, id], subtitle: descriptions.en, facts: {Id: id, Also: aliases.en}}
    examples: [wikidata entity Q1]

  sparql:
    summary: Run a query, for 60 seconds at most
    base: https://query.wikidata.org
    get: /sparql?format=json
    parameters:
      query: {positional: true, required: true, summary: 'SPARQL, in single quotes'}
    rows: results.bindings
    cell: value
    paging: none
    examples: ["wikidata sparql 'SELECT ?sea WHERE { ?sea wdt:P31 wd:Q165 } LIMIT 2'"]
