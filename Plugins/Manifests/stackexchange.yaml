apish: 1
name: stackexchange
summary: Questions and answers on Stack Overflow and its sister sites
subject: Code
notes: >-
  The text is under CC BY-SA: show its author and link, and name Stack Exchange as the source. An address gets 300
  requests a day and 25 pages of a list. With a key, set `rate: [30/s, 10000/day]` in config.yaml.
base: https://api.stackexchange.com/2.3
auth: {in: query, name: key, required: false, advice: Register an app at https://stackapps.com.}
rate: [30/s, 300/day]
wait: backoff
cache: 60
error: error_message

x-site: &site
  site: {default: stackoverflow, suggest: [superuser, serverfault, askubuntu, math], summary: The site}
x-list: &list
  rows: items
  paging: {style: page, parameter: page, more: has_more, size: pagesize, usual: 30, largest: 100}
x-question: &question
  columns: [score, answer_count, title, owner.display_name, question_id]
  show: {title: html, owner.display_name: html, creation_date: seconds}
  link: link
  card: {html: true, title: title, subtitle: owner.display_name, text: [body], facts: {Score: score, Asked: creation_date, Tags: tags}}

commands:
  search:
    summary: Find questions
    get: /search/advanced
    parameters:
      q: {positional: true, summary: Words to look for}
      tagged: {summary: 'Tags, with ; between'}
      accepted: {type: boolean, summary: Whether an answer was accepted}
      sort: {values: [relevance, votes, activity, creation], summary: What to sort by}
      <<: *site
    <<: [*list, *question]
    examples: [stackexchange search swift actors]

  questions:
    summary: The questions of a site or a tag
    get: /questions
    parameters:
      tagged: {positional: true, summary: 'Tags, with ; between'}
      sort: {values: [activity, votes, creation, hot, week, month], summary: What to sort by}
      <<: *site
    <<: [*list, *question]
    examples: [stackexchange questions swift]

  question:
    summary: One question, with its text
    get: /questions/{id}?filter=withbody
    parameters:
      id: {type: integer, min: 1, positional: true, summary: Its number}
      <<: *site
    record: items[0]
    missing: there is no such question
    <<: *question
    examples: [stackexchange question 1]

  answers:
    summary: A question's answers
    get: /questions/{id}/answers?filter=withbody
    parameters:
      id: {type: integer, min: 1, positional: true, summary: The question's number}
      sort: {values: [votes, activity, creation], summary: What to sort by}
      <<: *site
    <<: *list
    columns: [score, is_accepted, owner.display_name, body]
    show: {body: html, owner.display_name: html, creation_date: seconds}
    link: [link, owner.link]
    card: {html: true, title: 'Answer {answer_id}', subtitle: owner.display_name, text: [body], facts: {Score: score, Written: creation_date}}
    examples: [stackexchange answers 1 | show 1]
