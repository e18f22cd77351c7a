apish: 1
name: sec
summary: Company filings, from the SEC's EDGAR
subject: Money
notes: >-
  The data is in the public domain. The SEC demands your name and e-mail address in the User-Agent, which `headers` in
  config.yaml sets.
base: https://data.sec.gov
needs_contact: true
rate: 10/s
cache: 600

x-company: &company
  cik: {type: integer, min: 1, digits: 10, positional: true, summary: 'The company''s number, which `sec tickers` calls cik_str'}

commands:
  tickers:
    summary: Every listed company
    base: https://www.sec.gov
    get: /files/company_tickers.json
    rows: '*'
    paging: none
    columns: [ticker, title, cik_str]
    link: https://www.sec.gov/edgar/browse/?CIK={cik_str}
    card: {title: title, subtitle: ticker, facts: {Number: cik_str}}
    examples: [sec tickers | grep tide]

  company:
    summary: One company
    get: /submissions/CIK{cik}.json
    parameters: *company
    paging: none
    columns: [name, tickers, exchanges, sicDescription]
    link: https://www.sec.gov/edgar/browse/?CIK={cik}
    card: {title: name, subtitle: sicDescription, facts: {Tickers: tickers, Exchanges: exchanges, Number: cik}}
    examples: [sec company 1]

  filings:
    summary: A company's filings, the newest first
    get: /submissions/CIK{cik}.json
    parameters: *company
    # The older pages have their columns at the top.
    rows: [filings.recent, .]
    transpose: true
    paging: {style: link, next: filings.files.name}
    columns: [filingDate, form, accessionNumber, primaryDocument]
    link: https://www.sec.gov/edgar/search/#/q={accessionNumber}
    card: {title: form, subtitle: filingDate, facts: {Number: accessionNumber, Document: primaryDocument}}
    examples: [sec filings 1 | where form = 10-K]

  facts:
    summary: Every figure that a company has reported
    notes: A period recurs in later filings, so put `unique tag unit start end` before a total.
    get: /api/xbrl/companyfacts/CIK{cik}.json
    parameters: *company
    rows: facts.*.*.units.*
    key_columns: [taxonomy, tag, unit]
    paging: none
    columns: [tag, end, val, unit, form]
    fields: [start]
    card: {title: tag, subtitle: '{val} {unit}', facts: {From: start, To: end, Form: form, Filed: filed}}
    examples: [sec facts 1 | where tag = Assets]
