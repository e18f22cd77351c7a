apish: 1
name: hackernews
summary: Hacker News stories and users
subject: News
notes: Lists and searches come from HN Search, which Algolia runs; single items and users from Hacker News' own API.
base: https://hn.algolia.com/api/v1
rate: 10000/hour
cache: 60

x-stories: &stories
  rows: hits
  total: nbHits
  paging: {style: page, parameter: page, first: 0, size: hitsPerPage, usual: 20, largest: 1000, cap: 1000}
  columns: [points, num_comments, title, author, created_at, story_title]
  # A comment has its own text, and the title of its story.
  fields: [url, objectID, comment_text]
  # A question has no address of its own, and opens as its discussion.
  link: [url, 'https://news.ycombinator.com/item?id={objectID}']
  card:
    html: true
    title: [title, story_title]
    text: [comment_text, story_text]
    subtitle: '{author} · {created_at}'
    facts: {Points: points, Comments: num_comments, Discussion: 'https://news.ycombinator.com/item?id={objectID}'}
x-filters: &filters
  query: {positional: true, summary: Words to look for}
  tags: {default: story, suggest: [story, comment, ask_hn, show_hn, poll, author_], summary: 'Kinds of item; commas mean "and"'}
  numericFilters: {summary: 'A test of created_at_i, in seconds since 1970; the API takes no other'}

commands:
  top:
    summary: The stories on the front page
    get: /search?tags=front_page
    <<: *stories
    examples: [hackernews top | sort points desc]

  search:
    summary: Find stories, the best match first
    get: /search
    parameters: *filters
    <<: *stories
    examples: [hackernews search swift | where points > 100]

  new:
    summary: Find stories, the newest first
    get: /search_by_date
    parameters: *filters
    <<: *stories
    examples: [hackernews new]

  item:
    summary: One story, comment, job or poll
    base: https://hacker-news.firebaseio.com/v0
    get: /item/{id}.json
    parameters:
      id: {type: integer, min: 1, positional: true, summary: Its number}
    columns: [id, type, by, score, title]
    link: [url, 'https://news.ycombinator.com/item?id={id}']
    missing: there is no such item
    card: {html: true, title: title, subtitle: '{type} by {by}', text: [text], facts: {Points: score, Comments: descendants}}
    examples: [hackernews item 1001]

  user:
    summary: A user's profile
    base: https://hacker-news.firebaseio.com/v0
    get: /user/{id}.json
    parameters:
      id: {positional: true, summary: 'The name, in its exact letter case'}
    columns: [id, karma, about]
    link: https://news.ycombinator.com/user?id={id}
    missing: there is no such user
    card: {html: true, title: id, text: [about], facts: {Karma: karma}}
    examples: [hackernews user mira_example]
