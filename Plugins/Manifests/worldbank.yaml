apish: 1
name: worldbank
summary: Development indicators of the World Bank
subject: Money
notes: Most data sets are under CC BY 4.0, with credit to the World Bank.
base: https://api.worldbank.org/v2
cache: 3600
error: '[0].message[0].value'

x-list: &list
  rows: '[1]'
  total: '[0].total'
  may_lack_rows: true
  paging: {style: page, parameter: page, size: per_page, usual: 50, largest: 1000}
x-indicator: &indicator
  columns: [id, name]
  link: https://data.worldbank.org/indicator/{id}
  card: {title: name, subtitle: id, text: [sourceNote], facts: {Source: source.value}}

commands:
  data:
    summary: An indicator's values, by country and year
    notes: '`all` includes regions and income groups, so a sum over it counts countries several times.'
    get: /country/{+countries}/indicator/{indicator}?format=json
    parameters:
      indicator: {positional: true, suggest: [SP.POP.TOTL, NY.GDP.MKTP.CD], summary: Its id}
      countries: {positional: true, default: all, summary: 'Codes such as ''JPN;USA'''}
      date: {summary: 'A year, or years such as 2000:2020'}
      mrv: {type: integer, min: 1, summary: Only the latest so many}
    <<: *list
    columns: [country.value, countryiso3code, date, value]
    link: https://data.worldbank.org/indicator/{indicator.id}?locations={country.id}
    card: {title: '{country.value}, {date}', subtitle: indicator.value, facts: {Value: value}}
    examples: [worldbank data SP.POP.TOTL JPN | chart date value]

  countries:
    summary: The countries and regions
    get: /country?format=json
    parameters:
      region: {summary: 'Such as EAS'}
      incomelevel: {summary: 'Such as HIC'}
    <<: *list
    columns: [id, name, region.value, capitalCity]
    link: https://data.worldbank.org/country/{iso2Code}
    place: {latitude: latitude, longitude: longitude}
    card: {title: name, subtitle: region.value, facts: {Capital: capitalCity, Income: incomeLevel.value}}
    examples: [worldbank countries]

  indicators:
    summary: The indicators; the API has no search, so add --all and `grep`
    get: /indicator?format=json
    <<: [*list, *indicator]
    examples: [worldbank indicators | grep population]

  indicator:
    summary: One indicator
    get: /indicator/{id}?format=json
    parameters:
      id: {positional: true, summary: Its id}
    record: '[1][0]'
    <<: *indicator
    examples: [worldbank indicator SP.POP.TOTL]
