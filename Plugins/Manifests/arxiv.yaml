apish: 1
name: arxiv
summary: Preprints on arXiv
subject: Research
notes: >-
  Thank you to arXiv for use of its open access interoperability. It does not endorse apish. The metadata is CC0; the
  papers are not.
base: https://export.arxiv.org
rate: 1/3s
jobs: 1
cache: 3600

x-papers: &papers
  response: auto
  error: entry.summary
  columns: [published, title, author.name, id]
  link: link
  card: {title: title, subtitle: author.name, text: [summary], facts: {Published: published, Address: id}}

commands:
  search:
    summary: Find papers
    get: /api/query
    parameters:
      search_query: {positional: true, required: true, summary: 'Words, perhaps after ti:, au:, abs: or cat:, with AND, OR and ANDNOT'}
      sortBy: {values: [relevance, lastUpdatedDate, submittedDate], summary: What to sort by}
      sortOrder: {values: [ascending, descending], summary: The direction}
    paging: {style: offset, parameter: start, size: max_results, usual: 10, largest: 2000, cap: 30000}
    <<: *papers
    examples: [arxiv search tides]

  paper:
    summary: One paper
    get: /api/query
    parameters:
      id: {as: id_list, positional: true, required: true, strip: 'http://arxiv.org/abs/', summary: 'Such as 1605.08386'}
    missing: there is no such paper
    paging: none
    <<: *papers
    examples: [arxiv paper 2612.00001]
