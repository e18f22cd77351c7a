apish: 1
name: openlibrary
summary: Books and authors, from Open Library
subject: Reference
notes: >-
  It asks for a link back, and for a contact in the User-Agent, which `headers` in config.yaml can set; without one it may
  refuse. For bulk work it offers dumps.
base: https://openlibrary.org
rate: 1/s
jobs: 1
cache: 600

x-link: &link https://openlibrary.org{+key}
x-work-id: &work-id
  id: {positional: true, strip: /works/, summary: 'A work, such as OL45804W, or a row''s key'}
x-edition: &edition
  columns: [title, publish_date, publishers, isbn_13]
  link: *link
  picture: 'https://covers.openlibrary.org/b/id/{covers[0]}-M.jpg'
  card: {title: title, subtitle: publishers, facts: {Published: publish_date, Pages: number_of_pages, Work: works.key}}

commands:
  search:
    summary: Find books
    get: /search.json
    parameters:
      q: {positional: true, summary: Words to look for}
      author: {summary: Words in the author's name}
      title: {summary: Words in the title}
      subject: {summary: A subject}
      language: {summary: 'Three letters, such as eng'}
      sort: {values: [new, old, rating, editions, title], summary: What to sort by}
      fields: {summary: 'The fields to send, with commas; isbn and publisher come only so'}
    rows: docs
    total: numFound
    paging: {style: offset, parameter: offset, size: limit, usual: 100}
    columns: [title, author_name, first_publish_year, edition_count, key]
    link: *link
    picture: https://covers.openlibrary.org/b/id/{cover_i}-M.jpg
    card: {title: title, subtitle: author_name, facts: {First published: first_publish_year, Editions: edition_count}}
    examples: [openlibrary search tide pools]

  isbn:
    summary: One edition
    get: /isbn/{isbn}.json
    parameters:
      isbn: {positional: true, summary: Its ISBN}
    <<: *edition
    examples: [openlibrary isbn 0000000000]

  work:
    summary: One work
    get: /works/{id}.json
    parameters: *work-id
    columns: [title, first_publish_date, subjects]
    link: *link
    picture: 'https://covers.openlibrary.org/b/id/{covers[0]}-M.jpg'
    card: {title: title, text: [description.value, description], facts: {Subjects: subjects}}
    examples: [openlibrary work OL1W]

  author:
    summary: One author
    get: /authors/{id}.json
    parameters:
      id: {positional: true, strip: /authors/, summary: 'Such as OL34184A'}
    columns: [name, birth_date, death_date]
    link: *link
    card: {title: name, text: [bio.value, bio], facts: {Born: birth_date, Died: death_date}}
    examples: [openlibrary author OL1A]

  editions:
    summary: A work's editions
    get: /works/{id}/editions.json
    parameters: *work-id
    rows: entries
    total: size
    paging: {style: link, next: links.next}
    <<: *edition
    examples: [openlibrary editions OL1W]
