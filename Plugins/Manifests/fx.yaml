apish: 1
name: fx
summary: Exchange rates, from Frankfurter
subject: Money
notes: The rates blend several central banks' figures, each under its own terms. A row's date may be before the one asked for.
base: https://api.frankfurter.dev/v2

x-rate: &rate
  columns: [date, base, quote, rate]
  link: https://api.frankfurter.dev/v2/rate/{base}/{quote}?date={date}
  card: {title: '1 {base} = {rate} {quote}', subtitle: date}

commands:
  rates:
    summary: The rates of one currency, on a day or over time
    get: /rates
    parameters:
      base: {format: uppercase, positional: true, summary: The currency (EUR)}
      quotes: {format: uppercase, summary: 'Only these, with commas'}
      date: {type: date, summary: The day}
      from: {type: date, summary: The first day of a range}
      to: {type: date, summary: Its last day}
      group: {values: [week, month], summary: One rate for each}
      providers: {summary: 'Only these sources, such as ECB'}
    paging: none
    <<: *rate
    examples: ['fx rates EUR quotes=USD,JPY']

  rate:
    summary: One rate
    get: /rate/{base}/{quote}
    parameters:
      base: {format: uppercase, positional: true, summary: From this currency}
      quote: {format: uppercase, positional: true, summary: Into this one}
      date: {type: date, summary: The day}
    <<: *rate
    examples: [fx rate EUR USD]

  currencies:
    summary: The currencies
    get: /currencies
    parameters:
      scope: {values: [all], summary: With those of the past}
    paging: none
    columns: [iso_code, name, symbol, start_date, end_date]
    card: {title: name, subtitle: iso_code, facts: {Symbol: symbol, From: start_date, To: end_date}}
    examples: [fx currencies]
