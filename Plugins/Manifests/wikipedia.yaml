apish: 1
name: wikipedia
summary: Wikipedia articles
subject: Reference
notes: This is the English Wikipedia. Its text is under CC BY-SA. Wikimedia allows 10 requests a minute, and 200 to a User-Agent with your contact; config.yaml can set that header and `rate`.
base: https://en.wikipedia.org
# Wikimedia asks for one request at a time.
rate: 10/min
jobs: 1
# The Action API sends its errors with status 200.
error: error.info

commands:
  search:
    summary: Find articles
    get: /w/api.php?action=query&format=json&formatversion=2&list=search&srprop=wordcount|timestamp
    parameters:
      srsearch: {positional: true, required: true, summary: Words in the title or the text}
      srsort: {suggest: [relevance, last_edit_desc, create_timestamp_desc], summary: The order}
    rows: query.search
    total: query.searchinfo.totalhits
    paging: {style: offset, parameter: sroffset, size: srlimit, usual: 10, largest: 500, cap: 10000}
    columns: [title, wordcount, timestamp]
    link: https://en.wikipedia.org/wiki/{title}
    examples: [wikipedia search tide pools]

  page:
    summary: The opening of an article
    get: /w/api.php?action=query&format=json&formatversion=2&redirects=1&prop=extracts|description|pageimages|coordinates|info&exintro=1&explaintext=1&inprop=url&pithumbsize=640
    parameters:
      titles: {positional: true, required: true, summary: Its title}
    record: query.pages[0]
    error: query.pages[0].invalidreason
    # The title of another wiki gives no page at all.
    missing: there is no such page
    missing_if: query.pages[0].missing
    columns: [title, description, extract]
    link: fullurl
    picture: thumbnail.source
    place: {latitude: 'coordinates[0].lat', longitude: 'coordinates[0].lon'}
    card: {title: title, subtitle: description, text: [extract]}
    examples: [wikipedia search tide pools | wikipedia page $1.title]
