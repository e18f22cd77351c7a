apish: 1
name: crossref
summary: Scholarly works and journals, from Crossref
subject: Research
notes: >-
  Abstracts may be under copyright. With `mailto:` and your address in the User-Agent, which `headers` in config.yaml can
  set, Crossref allows `rate: 3/s` there.
base: https://api.crossref.org
rate: 1/s
jobs: 1
cache: 600

x-work: &work
  error: message[0].message
  columns: [DOI, title, 'issued.date-parts[0][0]', is-referenced-by-count, container-title]
  fields: [author, abstract, type]
  link: URL
  card:
    html: true
    title: ['title[0]', DOI]
    subtitle: container-title
    text: [abstract]
    facts: {Authors: author.family, Year: 'issued.date-parts[0][0]', Cited: is-referenced-by-count, DOI: DOI}
x-list: &list
  rows: message.items
  total: message.total-results
  paging: {style: offset, parameter: offset, size: rows, usual: 20, largest: 1000, cap: 10000}

commands:
  search:
    summary: Find works
    get: /works
    parameters:
      query: {positional: true, summary: Words to look for}
      query.author: {summary: Words in an author's name}
      query.bibliographic: {summary: Words of a citation}
      filter: {summary: 'Such as type:book,from-pub-date:2024-01-01'}
      sort: {values: [relevance, published, is-referenced-by-count], summary: What to sort by}
      order: {values: [asc, desc], summary: The direction}
      select: {summary: 'The fields to send, with commas'}
    <<: [*work, *list]
    examples: [crossref search tide pools]

  work:
    summary: One work
    get: /works/{+doi}
    parameters:
      doi: {positional: true, strip: 'https://doi.org/', summary: Its DOI}
    record: message
    <<: *work
    examples: [crossref work 10.5555/tides]

  journals:
    summary: Find journals
    get: /journals
    parameters:
      query: {positional: true, summary: Words to look for}
    <<: *list
    error: message[0].message
    columns: [title, publisher, ISSN]
    link: 'https://portal.issn.org/resource/ISSN/{ISSN[0]}'
    card: {title: title, subtitle: publisher, facts: {ISSN: ISSN}}
    examples: [crossref journals ecology]
